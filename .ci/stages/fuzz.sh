# Replays the fuzzers' seeds.
if [ ! -x tools/fuzz/replay ]; then
    echo "skipped: there are no fuzzers"
    exit 0
fi
tools/fuzz/replay
