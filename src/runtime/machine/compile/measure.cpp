#include <algorithm>

#include "model/machine_actions.hpp"
#include "runtime/machine/compile/compile.hpp"

namespace extkit::machine {
namespace {

/// The most that is active at once in a state.
struct Width {
    std::size_t states = 0;
    std::size_t leaves = 0;
    std::size_t afters = 0;
    std::size_t done_events = 0;
};

Width width_of(const Vertex& vertex, const std::vector<Width>& widths) {
    const auto join = [&](std::size_t& all, std::size_t one) {
        all = vertex.is_parallel() ? all + one : std::max(all, one);
    };
    Width width;
    for (const StateId child : vertex.children) {
        join(width.states, widths[child].states);
        join(width.leaves, widths[child].leaves);
        join(width.afters, widths[child].afters);
        join(width.done_events, widths[child].done_events);
    }
    width.states += 1;
    width.leaves += vertex.is_leaf() ? 1 : 0;
    width.afters += vertex.afters.size();
    width.done_events += vertex.done_event != 0 ? 1 : 0;
    return width;
}

/// Only a top-level state that pushes can be covered, and each is on the stack once at most.
void measure_stack(Table& table, const std::vector<Width>& widths) {
    StateId counted = no_state;
    for (const Edge& edge : table.edges) {
        const StateId top = table[edge.source].top;
        if (edge.kind != Transition::Kind::push || top == counted) continue;
        counted = top;
        table.sizes.covered_states += 1;
        table.sizes.covered_leaves += widths[top].leaves;
        table.sizes.covered_afters += widths[top].afters;
    }
}

}  // namespace

void measure(Table& table) {
    std::vector<Width> widths(table.root);
    for (StateId id = table.root; id-- > 0;) widths[id] = width_of(table[id], widths);
    const Width whole = width_of(table[table.root], widths);

    Sizes& sizes = table.sizes;
    sizes.states = whole.states;
    sizes.leaves = whole.leaves;
    sizes.afters = whole.afters;
    const bool can_fail = !table.model.variables.empty() || !table.model.functions.empty() || sizes.fields > 0;
    sizes.raised = whole.done_events + (can_fail ? 1 : 0);

    for (const Vertex& vertex : table.vertices) sizes.defaults += vertex.on_initial.empty() ? 0 : 1;
    measure_stack(table, widths);
    for_each_action(table.model, [&](const Action& action) {
        sizes.raised += action.kind == Action::Kind::raise ? 1 : 0;
        sizes.sent += action.kind == Action::Kind::send ? 1 : 0;
        sizes.payloads += action.fields.empty() ? 0 : 1;
        if (action.kind != Action::Kind::set) return;
        const VariableId variable = table.variable_ids[action.name];
        if (type_of(table.model.variables[variable].value) == Type::string) table.assigned_texts.push_back(variable);
    });
    for (const Variable& variable : table.model.variables) {
        if (const auto* text = std::get_if<std::string>(&variable.value)) {
            sizes.text = std::max(sizes.text, text->size());
        }
    }
    for (const StateId state : table.remembering) table.memory_sizes.push_back(widths[state].leaves);
}

}  // namespace extkit::machine
