#pragma once

// The charts that every machine library runs. Each entry to a leaf calls the host, which counts it.
//
// flat:   four states in a ring. `next` goes one on, and `jump` goes two on.
// nested: two branches, each three levels deep with two leaves. `next` goes to the other leaf of the branch. `jump`,
//         which the top of the branch handles, leaves all three levels and enters those of the other branch.
// guard:  the ring again, with one event that carries a damage. It goes two on if that is more than the armour, which
//         is a variable of the machine, and else one on.

#include <cstdint>
#include <vector>

#include <benchmark/benchmark.h>

namespace extkit::bench {

enum class Signal : std::uint8_t { next, jump };

/// The events of one iteration: a fixed random mix, known only at run time.
const std::vector<Signal>& event_mix();

/// The damages of one iteration, of which about half are more than `armour`.
const std::vector<double>& damage_mix();
inline constexpr double armour = 50;

/// Fails the benchmark unless every event entered exactly one leaf.
void finish_machine(benchmark::State& state, std::size_t entries);

}  // namespace extkit::bench
