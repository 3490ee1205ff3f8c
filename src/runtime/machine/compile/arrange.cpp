#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "runtime/machine/compile/compile.hpp"
#include "runtime/machine/compile/formula.hpp"

namespace extkit::machine {
namespace {

constexpr std::size_t deepest_state = 1000;

void refuse(Table& table, Origin origin, std::string message) {
    table.problems.push_back({.message = std::move(message), .origin = origin});
}

template <typename Named, typename Ids>
void index_names(Table& table, const std::vector<Named>& all, Ids& ids, const std::string& noun) {
    ids.reserve(all.size());
    for (std::uint32_t id = 0; id < all.size(); ++id) {
        const Named& named = all[id];
        if (named.name.empty()) {
            refuse(table, named.origin, noun + " needs a name");
        } else if (const auto [first, fresh] = ids.emplace(named.name, id); !fresh) {
            table.problems.push_back({.kind = Problem::Kind::duplicate_name,
                                      .message = "there is already " + noun + " " + ticked(named.name),
                                      .origin = named.origin,
                                      .related = all[first->second].origin,
                                      .name = named.name});
        }
    }
}

template <typename Ids>
void index_values(Table& table, const std::vector<Variable>& all, Ids& ids, const std::string& noun) {
    index_names(table, all, ids, noun);
    for (const Variable& each : all) {
        if (!can_hold(type_of(each.value), each.value)) {
            refuse(table, each.origin, ticked(each.name) + " must start as a finite number");
        }
    }
}

void index_declarations(Table& table) {
    const Machine& model = table.model;
    index_values(table, model.variables, table.variable_ids, "a variable");
    index_values(table, model.functions, table.function_ids, "a function");
    for (const Variable& function : model.functions) {
        if (!is_built_in(function.name)) continue;
        refuse(table, function.origin, ticked(function.name) + " has a meaning in expressions already");
    }
    std::unordered_map<std::string_view, std::uint32_t> events;
    index_names(table, model.events, events, "an event");
    for (const EventType& event : model.events) {
        std::unordered_map<std::string_view, std::uint32_t> fields;
        index_values(table, event.fields, fields, "a field");
    }
}

bool link_tree(Table& table) {
    const auto& states = table.model.states;
    table.vertices.resize(states.size() + 1);
    table.vertices[table.root].end = table.root;
    std::vector<StateId> open{table.root};
    for (StateId id = 0; id < table.root; ++id) {
        const State& state = states[id];
        const StateId parent = state.parent == no_state ? table.root : state.parent;
        for (; !open.empty() && open.back() != parent; open.pop_back()) table.vertices[open.back()].end = id;
        if (open.empty() || open.size() > deepest_state) {
            refuse(table, state.origin,
                   ticked(state.name) + (open.empty() ? " does not follow its parent in the list of states"
                                                      : " is nested more than 1000 deep"));
            return false;
        }
        Vertex& vertex = table.vertices[id];
        vertex.kind = state.kind;
        vertex.parent = parent;
        vertex.first = id + 1;
        vertex.end = table.root;
        vertex.top = parent == table.root ? id : table[parent].top;
        if (!vertex.is_history()) table.vertices[parent].children.push_back(id);
        open.push_back(id);
    }
    return true;
}

void place_history(Table& table, StateId id) {
    const State& state = table.model.states[id];
    const StateId parent_id = table[id].parent;
    Vertex& parent = table.vertices[parent_id];
    if (parent_id == table.root || parent.is_leaf()) {
        refuse(table, state.origin, "the history " + ticked(state.name) + " must stand in a state that holds states");
    }
    if (table[id].first != table[id].end || !state.transitions.empty()) {
        refuse(table, state.origin, "the history " + ticked(state.name) + " can hold neither states nor transitions");
    }
    parent.remembers_leaves |= state.kind == State::Kind::deep_history;
    if (parent.memory == no_id) {
        parent.memory = static_cast<std::uint32_t>(table.remembering.size());
        table.remembering.push_back(parent_id);
    }
}

void place_final(Table& table, StateId id) {
    const State& state = table.model.states[id];
    const std::string subject = "the final state " + ticked(state.name);
    if (!table[id].is_leaf()) {
        refuse(table, state.origin, subject + " cannot hold states");
    } else if (!state.transitions.empty()) {
        refuse(table, state.transitions[0].origin, subject + " cannot have a transition");
    } else if (table[table[id].parent].is_parallel()) {
        refuse(table, state.origin, subject + " must stand in a region, not directly in a parallel state");
    }
}

}  // namespace

bool arrange(Table& table) {
    const Machine& model = table.model;
    table.root = static_cast<StateId>(model.states.size());
    index_names(table, model.states, table.state_ids, "a state");
    index_declarations(table);
    if (model.states.empty()) {
        refuse(table, model.origin, "the machine " + ticked(model.name) + " has no state");
        return false;
    }
    if (!link_tree(table)) return false;
    for (StateId id = 0; id < table.root; ++id) {
        if (table[id].is_history()) place_history(table, id);
        if (table[id].is_final()) place_final(table, id);
    }
    return true;
}

bool Table::compatible(StateId a, StateId b) const {
    // A history decides all that lies in its parent.
    if (vertices[a].is_history() && vertices[vertices[a].parent].holds(b)) return a == b;
    if (vertices[b].is_history() && vertices[vertices[b].parent].holds(a)) return false;
    StateId common = a;
    while (!within(b, common)) common = vertices[common].parent;
    return common == a || vertices[common].is_parallel();
}

}  // namespace extkit::machine
