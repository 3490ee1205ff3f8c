# Outside the checkout: the program and the libraries from CPack's archive.
need pkgconf python3 git
prepare_default_build
build build extkit extkit_c

away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
cpack --config build/CPackConfig.cmake -B "$away/archive"
prefix=$away/moved
mkdir "$prefix"
tar -xf "$away"/archive/*.tar.gz --strip-components=1 -C "$prefix"
cd "$away" || exit
export CCACHE_BASEDIR=$away
unset CXXFLAGS
samples=$prefix/share/doc/extkit/samples
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig

"$prefix/bin/extkit" check "$samples/human.ext" --standalone
"$prefix/bin/extkit" speeds "$samples/human.ext" >/dev/null

prints_walk_rate() {
    [ "$("$@" "$samples/human.ext")" = 1.06667 ] || fail "$* does not print the walk rate"
    echo "works: $*"
}

# build_project SOURCE FOLDER OPTION...
build_project() {
    cmake -S "$1" -B "$2" --log-level=WARNING "${@:3}" >/dev/null
    cmake --build "$2" >"$2/log" || { cat "$2/log" && false; }
}

for sample in cpp c game_loop; do
    build_project "$samples/embed/$sample" "installed-$sample" "-DCMAKE_PREFIX_PATH=$prefix"
done
prints_walk_rate installed-cpp/embed
prints_walk_rate installed-c/embed
installed-game_loop/game_loop "$samples/embed/game_loop/household.ext" "$samples/embed/game_loop/edited.ext" >/dev/null
prints_walk_rate python3 "$samples/embed/python/embed.py" "$prefix/lib/libextkit_c.so"

# Programs written against the first release keep working.
if git -C "$top" archive -o "$away/released.tar" a0ebc06:samples/embed; then
    mkdir released && tar -xf released.tar -C released
    for sample in cpp c game_loop; do
        build_project "released/$sample" "released-$sample" "-DCMAKE_PREFIX_PATH=$prefix"
    done
    prints_walk_rate released-cpp/embed
    prints_walk_rate released-c/embed
    released-game_loop/game_loop released/game_loop/courier.ext >/dev/null
    prints_walk_rate python3 released/python/embed.py "$prefix/lib/libextkit_c.so"
else
    echo "not tried: the first release's samples, which this clone lacks"
fi

read -ra flags <<<"$(pkg-config --cflags --libs extkit)"
c++ -std=c++20 "$samples/embed/cpp/main.cpp" "${flags[@]}" -o pkg-config-cpp
prints_walk_rate ./pkg-config-cpp
read -ra flags <<<"$(pkg-config --cflags --libs extkit-c)"
cc "$samples/embed/c/main.c" "${flags[@]}" "-Wl,-rpath,$prefix/lib" -o pkg-config-c
prints_walk_rate ./pkg-config-c
