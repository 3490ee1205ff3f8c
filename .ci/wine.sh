# shellcheck shell=bash disable=SC2154
# Sets up a Wine of the checkout's own, which ends with the stage.
need wine wine64
export WINEPREFIX=$top/build-wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
mkdir -p "$WINEPREFIX"
trap 'wineserver --kill' EXIT
wineserver --persistent || true
wineboot >"$WINEPREFIX/boot.log" 2>&1
