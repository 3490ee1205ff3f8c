# The parallel check under ThreadSanitizer. It must also say what one thread says.
need_build_tools
need clang libclang-rt-dev
configure threads -DEXTKIT_BUILD_TESTS=OFF
build build-threads extkit

# The program ends without running exit handlers, in which a race would otherwise set the status.
export TSAN_OPTIONS=halt_on_error=1
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
.ci/make_mod "$tree/game" "$tree/mod"
# Its address layout clashes with that of newer kernels.
check=(setarch -R build-threads/extkit check "$tree/mod" --base "$tree/game" --fail-on never --format short)
"${check[@]}" --threads 1 >"$tree/alone.txt"
grep -q 'shared.inc' "$tree/alone.txt"
for _ in 1 2 3; do
    "${check[@]}" --threads 8 | diff "$tree/alone.txt" -
done
