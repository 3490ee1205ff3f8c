# clang-tidy on all C++. Most of its time goes on parsing headers, so it reads a folder's files together.
need_build_tools
need clang clang-tidy-22 jq git g++-mingw-w64-x86-64-posix
need libbenchmark-dev rapidjson-dev libsimdjson-dev libboost1.81-dev qt6-scxml-dev
configure lint
build build-lint extkit_data

tidy() {
    xargs -r -d '\n' -P "$cores" -I '{}' clang-tidy-22 --quiet '{}' "$@" 2>&1 | { grep -v 'warnings generated' || true; }
}

units=$(jq -r '.[].file' build-lint/compile_commands.json | sort -u)
covered=$( (echo "$units" && grep /Unity/ <<<"$units" | xargs -d '\n' cut -s -d '"' -f 2) | sed "s|^$top/||")
flags=(-std=c++20 -I. -Iinclude -Isrc -Itools -Itests)

status=0
xargs -d '\n' ls -S <<<"$units" | tidy -p build-lint || status=1
# Samples and fuzzers are no part of that build.
git ls-files '*.cpp' | { grep -vxF "$covered" || true; } | tidy -- "${flags[@]}" || status=1
mingw=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")/include/c++
git ls-files '*_windows.cpp' | tidy -- "${flags[@]}" --target=x86_64-w64-mingw32 -DWIN32_LEAN_AND_MEAN \
    -isystem "$mingw" -isystem "$mingw/x86_64-w64-mingw32" || status=1
exit $status
