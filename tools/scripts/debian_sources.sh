# shellcheck shell=bash disable=SC2154
# Takes the dependencies' sources from apt, for a build that cannot use the system's compiled libraries.
# Source it after setup.sh.

# unpack_source PACKAGE FOLDER: the upstream source of a package. apt's own settings and lists stay as
# they are, and root is not needed.
unpack_source() (
    local apt=$top/build-sources/apt download
    local get=(apt-get -qq -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o "APT::Sandbox::User=$(id -un)")
    mkdir -p "$apt/lists/partial" "$2"
    [ -n "$(apt-cache madison "$1")" ] || apt_in_turn apt-get -qq update
    # A line is `name | version | address suite/component architecture Packages`.
    apt-cache madison "$1" | awk '$NF == "Packages" { sub("/", " ", $6); print "deb-src", $5, $6 }' |
        sort -u >"$apt/sources.list"
    "${get[@]}" --no-list-cleanup update
    download=$(mktemp -d -p "$apt")
    cd "$download" || exit
    "${get[@]}" source --download-only "$1" >/dev/null
    tar -xf ./*.orig.tar.*[z2] --no-same-owner --strip-components=1 -C "$2"
)

# copy_headers NAME FOLDER: the installed headers of a header-only library are its source.
copy_headers() {
    mkdir -p "$2"
    cp -rp "/usr/include/$1" "$2"
}

lay_out_sources() {
    rm -rf "$1"
    copy_headers tao "$1/pegtl/include"
    copy_headers nlohmann "$1/json/include"
    copy_headers fast_float "$1/fast_float/include"
    copy_headers CLI "$1/cli11/include"
    # Version 3 is a compiled library, and is left to FetchContent.
    if [ -f /usr/include/catch2/catch.hpp ]; then copy_headers catch2 "$1/catch2/single_include"; fi
    unpack_source libfmt-dev "$1/fmt"
    rm -rf "$1/apt"
    touch "$1/.complete"
}

# Sets `source_options` to the CMake options that put those sources in place of FetchContent's downloads.
use_debian_sources() {
    local folder=$top/build-sources source name
    source_options=()
    has apt-get || return 0
    [ -f "$folder/.complete" ] || lay_out_sources "$folder" >&2
    for source in "$folder"/*; do
        name=${source##*/}
        source_options+=("-DFETCHCONTENT_SOURCE_DIR_${name^^}=$source")
    done
}
