# shellcheck shell=bash
# Takes the dependencies' sources from apt, for a build that cannot use the system's compiled libraries.
# Source it after setup.sh.

# unpack_debian_sources FOLDER: apt's own settings and lists stay as they are, and root is not needed.
unpack_debian_sources() (
    local -A packages=([pegtl]=tao-pegtl-dev [json]=nlohmann-json3-dev [fmt]=libfmt-dev [zlib]=zlib1g-dev
        [minizip]=libminizip-dev [cli11]=libcli11-dev [catch2]=catch2)
    local apt=$1/apt name
    rm -rf "$1" && mkdir -p "$apt/lists/partial" && cd "$apt"
    [ -n "$(apt-cache madison catch2)" ] || as_root apt-get -qq update
    # A line is `name | version | address suite/component architecture Packages`.
    apt-cache madison "${packages[@]}" | awk '$NF == "Packages" { sub("/", " ", $6); print "deb-src", $5, $6 }' |
        sort -u >sources.list
    local get=(apt-get -qq -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o "APT::Sandbox::User=$(id -un)")
    "${get[@]}" update
    for name in "${!packages[@]}"; do
        mkdir "$apt/$name" "$1/$name" && cd "$apt/$name"
        "${get[@]}" source --download-only "$(dpkg-query -W -f '${source:Package}' "${packages[$name]}")" >/dev/null
        tar -xf ./*.orig.tar.*[z2] --no-same-owner --strip-components=1 -C "$1/$name"
    done
    # Debian 12 packages minizip apart from zlib.
    [ -f "$1/zlib/contrib/minizip/unzip.c" ] || { mkdir -p "$1/zlib/contrib" && cp -rT "$1/minizip" "$1/zlib/contrib/minizip"; }
    rm -rf "$apt"
    touch "$1/complete"
)

# Sets `source_options` to the CMake options that put those sources in place of FetchContent's downloads.
use_debian_sources() {
    local folder=$top/build-sources name
    source_options=()
    has apt-get || return 0
    [ -f "$folder/complete" ] || unpack_debian_sources "$folder" >&2
    for name in pegtl json fmt zlib cli11 catch2; do
        source_options+=("-DFETCHCONTENT_SOURCE_DIR_${name^^}=$folder/$name")
    done
}
