# Outside the checkout: the program and the libraries from CPack's archive, and the libraries from a git URL.
need pkgconf python3 git
tools/run --version
build build extkit_c

away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
cpack --config build/CPackConfig.cmake -B "$away/archive"
prefix="$away/moved prefix"
mkdir "$prefix"
tar -xf "$away"/archive/*.tar.gz --strip-components=1 -C "$prefix"
cd "$away" || exit
samples=$prefix/share/doc/extkit/samples

"$prefix/bin/extkit" check "$samples/human.ext" --standalone
"$prefix/bin/extkit" speeds "$samples/human.ext" >/dev/null
