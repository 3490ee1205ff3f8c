# The language server in real clients, and the VS Code extension. After the `windows` stage, the .exe too.
tools/run --version
programs=("$top/build/extkit")
if [ -f build-mingw/extkit.exe ]; then
    source .ci/wine.sh
    programs+=("$top/build-mingw/extkit.exe")
fi
tools/vscode/test "${programs[@]}"
