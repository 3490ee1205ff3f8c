# Replays the fuzzers' seeds.
tools/fuzz/replay
