#include "runtime/machine/entry.hpp"

namespace extkit::machine {

void Entry::reserve(const Table& table) {
    states_.reserve(table.sizes.states);
    wanted_.reserve(table.sizes.states);
    waiting_.reserve(table.sizes.leaves);
    defaults_.reserve(table.sizes.defaults);
}

void Entry::clear() {
    states_.clear();
    defaults_.clear();
}

void Entry::add(const Table& table, const Memories& memories, StateId domain, std::span<const StateId> targets) {
    want(targets);
    // The parent of such a history stays active, so the descent never passes it.
    while (table.is_history_around(wanted_, domain)) recall(table, memories, table[wanted_.back()].parent);
    descend(table, memories, domain);
    while (!waiting_.empty()) {
        const StateId id = waiting_.back();
        waiting_.pop_back();
        states_.push_back(id);
        if (!wanted_.empty() && wanted_.back() == id) wanted_.pop_back();
        if (!table[id].is_leaf()) descend(table, memories, id);
    }
}

void Entry::want(std::span<const StateId> states) {
    for (auto state = states.rbegin(); state != states.rend(); ++state) wanted_.push_back(*state);
}

/// Chooses among the children of a state that has just been entered.
void Entry::descend(const Table& table, const Memories& memories, StateId id) {
    const Vertex& vertex = table[id];
    const auto aimed_at = [&] { return !wanted_.empty() && vertex.holds(wanted_.back()); };
    recall(table, memories, id);
    if (!aimed_at()) {
        use_default(vertex);
        recall(table, memories, id);
    }
    if (vertex.is_parallel()) {
        waiting_.insert(waiting_.end(), vertex.children.rbegin(), vertex.children.rend());
    } else if (!aimed_at()) {
        waiting_.push_back(vertex.children.front());
    } else {
        const StateId target = wanted_.back();
        waiting_.push_back(table[target].parent == id ? target : table.child_toward(id, target));
    }
}

/// If a history of this state is wanted, puts what it stands for in its place.
void Entry::recall(const Table& table, const Memories& memories, StateId id) {
    const Vertex& vertex = table[id];
    if (vertex.memory == no_id || wanted_.empty()) return;
    const Vertex& history = table[wanted_.back()];
    if (!history.is_history() || history.parent != id) return;
    wanted_.pop_back();
    const auto& memory = memories[vertex.memory];
    if (memory.empty()) {
        use_default(history);
    } else if (history.kind == State::Kind::deep_history) {
        want(memory);
    } else {
        wanted_.push_back(table.child_toward(id, memory.front()));
    }
}

void Entry::use_default(const Vertex& vertex) {
    want(vertex.initial);
    if (!vertex.on_initial.empty()) defaults_.push_back({states_.size(), &vertex.on_initial});
}

}  // namespace extkit::machine
