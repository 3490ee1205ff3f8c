#pragma once

// All that a running statechart holds, by name, so that a saved game outlives an edit of the file.
// `extkit/load/snapshot.hpp` turns it into text and back. All types here are plain values.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "extkit/runtime/machine_chart.hpp"

namespace extkit::machine {

struct Snapshot {
    /// A delayed `Send`, or an `After` of an active or covered state.
    struct Timer {
        std::string event;  ///< For a send.
        std::string id;     ///< For a send.
        std::string state;  ///< For an `After`.
        /// For an `After`: its place among those of its state, from 0, and its whole delay.
        std::uint32_t index = 0;
        Time delay{};
        std::optional<Time> remaining;  ///< Empty for an `After` that has fired.
        std::vector<Variable> fields;   ///< For a send.
        std::string computed_delay;     ///< For an `After` with a `Value`, its text. `delay` is then 0.
    };

    /// What the histories of a state remember.
    struct Memory {
        std::string state;
        std::vector<std::string> remembered;
    };

    std::string machine;
    Time time{};
    /// The leaves of each level of the stack, lowest first. The last are the active ones.
    std::vector<std::vector<std::string>> stack;
    std::vector<Memory> history;
    std::vector<Variable> variables;
    std::vector<Timer> timers;  ///< If two are due at the same time, the earlier in this list fires first.
    /// The state of `random()`, if the chart uses it. Without it, an instance keeps the state that it has.
    std::optional<std::uint64_t> random;
};

}  // namespace extkit::machine
