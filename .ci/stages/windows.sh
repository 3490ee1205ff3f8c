# The zip for Windows, from fetched dependencies. Under Wine: the tests, and then the zip as a modder uses it.
# Full optimisation would double the time of the build.
tools/windows -DEXTKIT_WERROR=ON "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG"
build build-mingw
source .ci/wine.sh
ctest --preset mingw

desk="$WINEPREFIX/drive_c/Рабочий стол"
rm -rf "$desk" && mkdir -p "$desk"
cd "$desk" || exit
cmake -E tar xf "$top"/build-mingw/package/*.zip
mv extkit-* extkit
extkit() { wine extkit/bin/extkit.exe "$@"; }

# expect TEXT COMMAND...: whatever its status, the command must print the text.
expect() {
    local output
    output=$("${@:2}" 2>&1) || true
    grep -qF -- "$1" <<<"$output" || fail "\`${*:2}\` did not print \`$1\`, but: $output"
}

if x86_64-w64-mingw32-objdump -p extkit/bin/* | grep -iE 'DLL Name: (lib|zlib)'; then fail "a DLL is not shipped"; fi

game='游戏/steamapps/common/Call to Arms - Gates of Hell'
"$top/.ci/make_mod" "$game" 'мой мод'
check=(check 'мой мод' --base "$game" --format json)
diff <("$top/tools/run" "${check[@]}") <(extkit "${check[@]}")
expect 'мой мод/resource/properties/shared.inc:1' extkit check 'мой мод\resource\entity\unit1?\*.def' --base "$game"
expect 'walk' extkit speeds "${game//\//\\}\\resource\\properties.pak\\properties\\human.ext"

# The drive letter's case does not count, and nor does the length of a path.
expect 'shared.inc:1' extkit check 'c:\Рабочий стол\мой мод\resource\properties' --root 'C:\Рабочий стол\мой мод'
deep="deep/$(printf 'a long folder name/%.0s' {1..16})mod"
mkdir -p "$deep/resource/set" && echo '{open' >"$deep/resource/set/a.set"
expect 'unclosed-block' extkit check "$deep"

# Steam is found through the registry, and its other library through its list.
mkdir -p Steam/steamapps
printf '"path" "%s"\n' 'C:\\Рабочий стол\\游戏' >Steam/steamapps/libraryfolders.vdf
wine reg add 'HKCU\Software\Valve\Steam' /f /v SteamPath /d 'c:/Рабочий стол/steam' >/dev/null
expect "using the base C:/Рабочий стол/$game" extkit 'C:\Рабочий стол\мой мод'
