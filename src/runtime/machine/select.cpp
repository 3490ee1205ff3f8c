// Which transitions a step takes.

#include <algorithm>

#include "runtime/machine/interpreter.hpp"

namespace extkit::machine {
namespace {

bool uses_stack(const Edge& edge) {
    return edge.transition->kind != Transition::Kind::to;
}

}  // namespace

/// Searches from each leaf upwards until `pick` finds an edge in a state.
template <typename Pick>
bool Interpreter::select_with(Pick pick) {
    const Table& table = *table_;
    chosen_.clear();
    // The states above the present leaf that an earlier search has been through, outermost first. A second search
    // would only find the same again.
    auto& searched = listed_;
    searched.assign(1, table.root);
    for (const StateId leaf : progress_.leaves) {
        while (!table[searched.back()].holds(leaf)) searched.pop_back();
        const StateId stop = searched.back();
        const auto known = static_cast<std::ptrdiff_t>(searched.size());
        for (StateId state = leaf; state != stop; state = table[state].parent) {
            searched.push_back(state);
            if (const Edge* edge = pick(table[state])) {
                choose(*edge);
                break;
            }
        }
        std::reverse(searched.begin() + known, searched.end());
    }
    return !chosen_.empty();
}

bool Interpreter::select(EventId event) {
    return table_->handled[event] && select_with([&](const Vertex& vertex) -> const Edge* {
               EdgeId tried = no_id;
               for (const Handler& handler : vertex.handlers) {
                   if (!handler.events.contains(event) || handler.edge == tried) continue;
                   tried = handler.edge;
                   if (passes(table_->edges[tried])) return &table_->edges[tried];
               }
               return nullptr;
           });
}

bool Interpreter::select_always() {
    return select_with([&](const Vertex& vertex) -> const Edge* {
        for (const EdgeId id : vertex.always) {
            if (passes(table_->edges[id])) return &table_->edges[id];
        }
        return nullptr;
    });
}

/// SCXML takes the domain from the effective targets: what the history remembers, or else its default.
StateId Interpreter::recalled_domain(const Edge& edge) const {
    const Table& table = *table_;
    std::span<const StateId> targets = edge.targets;
    while (table.is_history_around(targets, edge.source)) {
        const Vertex& history = table[targets[0]];
        const auto& memory = progress_.memories[table[history.parent].memory];
        // Otherwise it stands for children of its parent, which have the same domain as the history itself.
        const bool goes_deeper = memory.empty() ? !history.initial.empty() : history.kind == State::Kind::deep_history;
        if (!goes_deeper) break;
        targets = memory.empty() ? history.initial : memory;
    }
    return table.domain_for(edge, targets);
}

/// Adds an edge, unless it loses a conflict: an edge from inside the other's source wins, or else the earlier.
void Interpreter::choose(const Edge& edge) {
    const Table& table = *table_;
    const Choice choice = choice_of(edge);
    const auto conflicts = [&](const Choice& other) {
        if (uses_stack(edge) || uses_stack(*other.edge)) return true;
        if (choice.domain == no_state || other.domain == no_state) return false;
        return table.within(choice.domain, other.domain) || table.within(other.domain, choice.domain);
    };
    // The chosen domains are disjoint and in source order, so the search ends at the first that does not conflict.
    auto first = chosen_.end();
    for (; first != chosen_.begin(); --first) {
        const Choice& other = first[-1];
        if (conflicts(other)) {
            if (!table[other.edge->source].holds(edge.source)) return;
        } else if (other.domain != no_state || choice.domain == no_state) {
            break;
        }
    }
    chosen_.erase(std::remove_if(first, chosen_.end(), conflicts), chosen_.end());
    chosen_.push_back(choice);
}

}  // namespace extkit::machine
