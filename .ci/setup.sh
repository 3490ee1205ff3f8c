# shellcheck shell=bash disable=SC2154
# What every stage starts with.
source tools/scripts/setup.sh

# The checkout's path is kept out of ccache's keys and out of `__FILE__`, so that a fresh clone hits the cache.
need ccache
export CCACHE_BASEDIR=$top CCACHE_NOHASHDIR=1
export CXXFLAGS="${CXXFLAGS:-} -fmacro-prefix-map=$top=.."

# skip REASON: ends the stage, which .ci/run then reports as skipped.
skip() {
    echo "skipped: $*"
    exit 77
}
