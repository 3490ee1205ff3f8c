# shellcheck shell=bash
# What `pack` and `test` share. Source it; it changes to the extension's folder.

# shellcheck source=tools/scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"

# program_at PATH: its absolute path.
program_at() {
    [ -f "$1" ] || fail "there is no program \`$1\`"
    realpath "$1"
}

install_npm_packages() {
    has npm || fail "Node.js 20 or later and npm are needed"
    cd "$top/tools/vscode" || return
    [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts --loglevel=error >&2
}
