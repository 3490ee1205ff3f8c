# The packed extension in real VS Code.
has micromamba || skip "micromamba is needed to install code-server"
tools/run --version
tools/vscode/test-in-vscode build/extkit
