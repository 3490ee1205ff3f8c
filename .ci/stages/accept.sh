# The black-box suites on real mods, which are not ours to publish. They run where they lie beside the checkout.
[ -f ../shared/accept ] || skip "the suites are not here"
need python3 xz-utils
tools/run --version
status=0
python3 ../shared/accept build/extkit || status=1
python3 ../shared/accept build/extkit writes answers growth stock first-run whole-mod-mistakes slips \
    feet names sheets overrides crashes seats urgency things saves payloads || status=1
exit $status
