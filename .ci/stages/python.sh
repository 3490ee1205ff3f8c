# The wheels, packed from the builds of `test` and `windows`. The one for Linux is installed outside the checkout, in the
# oldest Python that it serves; pip builds another from a git URL for Debian's Python. Then the C# sample.
need python3-venv python3-setuptools-whl python3-wheel-whl mypy mono-mcs git
has micromamba || fail "micromamba is needed, for ruff and Python 3.9"
prepare_default_build
build build extkit extkit_c
[ -f build-mingw/extkit.exe ] || tools/windows

away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
micromamba create --yes --quiet --prefix "$away/oldest" --override-channels -c conda-forge python=3.9 pip ruff=0.16

git ls-files -z '*.py' | xargs -0 "$away/oldest/bin/ruff" check
git ls-files -z '*.py' | xargs -0 "$away/oldest/bin/ruff" format --check --force-exclude
mypy --strict tools/python/extkit samples/python

linux_wheel=$(tools/python/pack build)
windows_wheel=$(tools/python/pack build-mingw)
cd "$away" || exit

# test_install PYTHON PIP_ARGUMENT...
test_install() {
    rm -rf fresh
    "$1" -m venv fresh
    fresh/bin/pip install --quiet --no-index "${@:2}"
    fresh/bin/python -m unittest discover --start-directory "$top/tests/python"
    fresh/bin/extkit --version
}
test_install oldest/bin/python "$linux_wheel"
if ldd fresh/lib/*/site-packages/extkit/native/{extkit,*.so} | grep libfmt | grep -v /native/; then
    fail "the wheel needs the system's fmt"
fi
EXTKIT_BUILD_DIR=$top/build test_install /usr/bin/python3 --find-links /usr/share/python-wheels "git+file://$top"

[[ $windows_wheel == *-py3-none-win_amd64.whl ]] || fail "$windows_wheel is not tagged for Windows"
fresh/bin/python -m zipfile --extract "$windows_wheel" windows
[ "$(cd windows/extkit/native && echo *)" = "extkit.exe extkit_c.dll licences" ] || fail "$windows_wheel has other binaries"

mcs -warnaserror -out:Embed.exe "$top/samples/embed/csharp/Embed.cs"
rate=$(LD_LIBRARY_PATH=$top/build/src/c_api mono Embed.exe "$top/samples/human.ext")
[ "$rate" = 1.06667 ] || fail "the C# sample prints \`$rate\`, not the walk rate"
