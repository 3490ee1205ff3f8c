# The black-box suites on real mods, which are not ours to publish. They run where they lie beside the checkout.
if [ ! -f ../shared/accept ]; then
    echo "skipped: the suites are not here"
    exit 0
fi
need python3 xz-utils
tools/run --version
python3 ../shared/accept build/extkit
