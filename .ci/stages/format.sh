# The layout of all C and C++, and the shell scripts.
need clang-format shellcheck git
git ls-files -z '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
shellcheck --external-sources .ci/run tools/run tools/test tools/scripts/*.sh
# A stage runs with the variables of setup.sh.
shellcheck --shell=bash --exclude=SC2154 .ci/stages/*.sh
