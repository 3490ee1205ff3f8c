# shellcheck shell=bash
# What tools/run, tools/test, tools/windows and CI share. Source it; nothing here writes to standard output.

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$cores}

fail() {
    echo "error: $*" >&2
    exit 2
}

has() { command -v "$1" >/dev/null; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# apt_in_turn COMMAND...: as root. CI's lanes install at the same time, and apt does not wait for all of its locks.
apt_in_turn() {
    as_root flock "$top/tools/scripts/setup.sh" "$@"
}

# need PACKAGE...: installs those that are missing. On a system without apt it is for the user to provide them.
need() {
    has apt-get || return 0
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || has sudo || fail "packages are missing; as root, run: apt-get install ${missing[*]}"
    echo "Installing ${missing[*]}" >&2
    # One unreachable third-party repository fails the update, and need not stop us.
    apt_in_turn apt-get -qq update >&2 </dev/null || true
    apt_in_turn env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 install \
        --no-install-recommends "${missing[@]}" >&2 </dev/null || fail "cannot install ${missing[*]}"
}

need_build_tools() {
    need g++ cmake ninja-build ca-certificates tao-pegtl-dev libcli11-dev libfmt-dev nlohmann-json3-dev \
        libfast-float-dev zlib1g-dev catch2
    has cmake || fail "CMake 3.21 or later and a C++20 compiler are needed; see docs/installing.md"
    if has ninja; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
    if has ccache; then export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache; fi
}

# configure PRESET [OPTION...]
configure() {
    (cd "$top" && cmake --log-level=WARNING --preset "$@" >/dev/null </dev/null)
}

# Configures build/ unless that has been done, perhaps by hand and with other options.
prepare_default_build() {
    need_build_tools
    [ -f "$top/build/cmake_install.cmake" ] && return
    echo "Building extkit in $top/build. The first time takes a few minutes." >&2
    configure default
}

# build FOLDER [TARGET...]: shows progress and errors, and nothing when all is up to date.
build() {
    local folder=$top/$1 targets=("${@:2}") lock=()
    if has flock; then lock=(flock "$folder/.lock"); fi
    "${lock[@]}" cmake --build "$folder" --target "${targets[@]:-all}" </dev/null 2>&1 |
        { grep --line-buffered -vE 'Re-checking globbed|no work to do|Built target' || true; } >&2
}
