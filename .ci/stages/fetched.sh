# A project outside the checkout that fetches extkit from a git URL. It compiles file by file, which shows a shadowed
# name, or a missing #include other than of the precompiled standard headers. The same build has ThreadSanitizer.
need_build_tools
need clang libclang-rt-dev git

away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
cd "$away" || exit
export CCACHE_BASEDIR=$away
unset CXXFLAGS
# The program ends without running exit handlers, in which a race would otherwise set the status.
export TSAN_OPTIONS=halt_on_error=1

# build_project OPTION...
build_project() {
    cmake -S project -B fetched --log-level=WARNING "$@" >/dev/null
    cmake --build fetched >log || { cat log && false; }
}

# ThreadSanitizer's address layout clashes with that of newer kernels.
sanitized() { setarch -R "$@"; }

# The samples take turns in one folder, so that the library is compiled once.
mkdir project
for sample in cpp c; do
    cp "$top/samples/embed/$sample"/* project
    build_project "-DEXTKIT_GIT_URL=file://$top" "-DEXTKIT_GIT_TAG=$(git -C "$top" rev-parse HEAD)" \
        -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS=-D_GLIBCXX_ASSERTIONS \
        -DCMAKE_UNITY_BUILD=OFF -DEXTKIT_PRECOMPILE=ON -DEXTKIT_WERROR=ON -DEXTKIT_SANITIZE=thread
    [ "$(sanitized fetched/embed "$top/samples/human.ext")" = 1.06667 ] || fail "the $sample sample does not print the walk rate"
done
[ -z "$(find fetched -name 'extkit_cli*' -o -name '*_tests*')" ] || fail "a project that fetches extkit got its tools or tests"

# A parallel check has no race, and says what one thread says.
build_project -DEXTKIT_BUILD_TOOLS=ON
"$top/.ci/make_mod" game mod
check=(sanitized fetched/_deps/extkit-build/extkit check mod --base game --fail-on never --format short)
"${check[@]}" --threads 1 >alone.txt
grep -q 'shared.inc' alone.txt
for _ in 1 2 3; do
    "${check[@]}" --threads 8 | diff alone.txt -
done
