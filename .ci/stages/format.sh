# The layout of all C and C++, and the shell scripts.
need clang-format shellcheck git
git ls-files -z '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
git grep -lz '^#!/usr/bin/env bash' -- .ci tools | xargs -0 shellcheck --external-sources tools/scripts/*.sh
# A stage runs with the variables of setup.sh.
shellcheck --external-sources --shell=bash --exclude=SC2154 .ci/setup.sh .ci/stages/*.sh
