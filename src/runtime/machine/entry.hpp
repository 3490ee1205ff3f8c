#pragma once

#include <span>
#include <vector>

#include "runtime/machine/table.hpp"

namespace extkit::machine {

/// By `Vertex::memory`, what each state with a history last had active, sorted. Empty before its first exit.
using Memories = std::vector<std::vector<StateId>>;

/// Works out which states a step enters: the targets, what lies between them and the domain, and all the defaults.
class Entry {
public:
    /// Allocates all the memory that it will need.
    void reserve(const Table& table);
    void clear();

    /// Adds what is entered below `domain`. Domains must come in source order.
    void add(const Table& table, const Memories& memories, StateId domain, std::span<const StateId> targets);

    /// In source order.
    [[nodiscard]] std::span<const StateId> states() const { return states_; }

    /// The actions of an initial or of a history default that was used.
    struct Default {
        std::size_t before = 0;  ///< The index in `states()` before which they run.
        const Commands* commands = nullptr;
    };

    /// In the order in which they run.
    [[nodiscard]] std::span<const Default> defaults() const { return defaults_; }

private:
    void want(std::span<const StateId> states);
    void descend(const Table& table, const Memories& memories, StateId id);
    void recall(const Table& table, const Memories& memories, StateId id);
    void use_default(const Vertex& vertex);

    std::vector<StateId> states_;
    std::vector<Default> defaults_;
    std::vector<StateId> wanted_;   ///< Targets not yet reached, the first in source order last.
    std::vector<StateId> waiting_;  ///< States to enter, in the same order.
};

}  // namespace extkit::machine
