#include <algorithm>
#include <unordered_set>

#include "runtime/machine/snapshot.hpp"

namespace extkit::machine {
namespace {

std::vector<std::string> names_of(const Table& table, std::span<const StateId> states) {
    std::vector<std::string> names;
    for (const StateId state : states) names.push_back(table.name(state));
    return names;
}

Snapshot::Timer saved_after(const Table& table, EdgeId id, std::optional<Time> remaining) {
    const Edge& edge = table.edges[id];
    const auto& afters = table[edge.source].afters;
    const auto index = std::lower_bound(afters.begin(), afters.end(), id) - afters.begin();
    return {.state = table.name(edge.source),
            .index = static_cast<std::uint32_t>(index),
            .delay = edge.delay,
            .remaining = remaining,
            .computed_delay = edge.computed_delay.empty() ? "" : edge.computed_delay.expression->text};
}

std::vector<Variable> saved_fields(const Table& table, const Progress& progress, const Timer& timer) {
    const Layout& layout = table.layout(timer.event);
    const auto values = timer.payload == no_id ? std::span(layout.defaults) : progress.payloads.row(timer.payload);
    std::vector<Variable> fields;
    fields.reserve(layout.fields.size());
    for (std::size_t i = 0; i < layout.fields.size(); ++i) fields.push_back({layout.fields[i].name, values[i]});
    return fields;
}

void save_timers(const Table& table, const Progress& progress, Snapshot& snapshot) {
    std::unordered_set<EdgeId> waiting;
    const auto save = [&](const Timer& timer, Time remaining) {
        if (timer.edge != no_id) {
            waiting.insert(timer.edge);
            snapshot.timers.push_back(saved_after(table, timer.edge, remaining));
        } else {
            snapshot.timers.push_back({.event = table.events.names()[timer.event],
                                       .id = timer.send_id == no_id ? "" : table.send_ids[timer.send_id],
                                       .remaining = remaining,
                                       .fields = saved_fields(table, progress, timer)});
        }
    };
    for (const Timer& timer : progress.agenda) save(timer, timer.due - progress.now);
    for (const Timer& timer : progress.frozen) save(timer, timer.due);
    // Those that have fired are listed too, or they could not be distinguished from ones that an edit has added.
    for (const StateId state : live_states(table, progress)) {
        for (const EdgeId edge : table[state].afters) {
            if (!waiting.contains(edge)) snapshot.timers.push_back(saved_after(table, edge, std::nullopt));
        }
    }
}

}  // namespace

std::vector<StateId> live_states(const Table& table, const Progress& progress) {
    std::vector<StateId> states;
    for (const auto* leaves : {&progress.covered_leaves, &progress.leaves}) {
        StateId previous = no_state;
        for (const StateId leaf : *leaves) {
            for (StateId id = leaf; id != table.root && !table[id].holds(previous); id = table[id].parent) {
                states.push_back(id);
            }
            previous = leaf;
        }
    }
    std::sort(states.begin(), states.end());
    return states;
}

Snapshot take_snapshot(const Table& table, const Progress& progress) {
    Snapshot snapshot{.machine = table.model.name, .time = progress.now};
    StateId top = no_state;
    for (const StateId leaf : progress.covered_leaves) {
        if (table[leaf].top != top) snapshot.stack.emplace_back();
        top = table[leaf].top;
        snapshot.stack.back().push_back(table.name(leaf));
    }
    snapshot.stack.push_back(names_of(table, progress.leaves));
    for (std::size_t i = 0; i < progress.memories.size(); ++i) {
        if (progress.memories[i].empty()) continue;
        snapshot.history.push_back({table.name(table.remembering[i]), names_of(table, progress.memories[i])});
    }
    for (std::size_t i = 0; i < progress.variables.size(); ++i) {
        snapshot.variables.push_back({table.model.variables[i].name, progress.variables[i]});
    }
    save_timers(table, progress, snapshot);
    if (table.has_random) snapshot.random = progress.random;
    return snapshot;
}

}  // namespace extkit::machine
