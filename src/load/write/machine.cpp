#include "extkit/load/machine.hpp"

#include "base/text.hpp"
#include "extkit/load/write.hpp"
#include "load/write/writing.hpp"
#include "model/machine_actions.hpp"

namespace extkit {
namespace {

using machine::Action;
using machine::State;
using machine::Transition;

Literal machine_literal(const machine::Value& value) {
    if (const auto* number = std::get_if<double>(&value)) return *number;
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    return Literal::word(std::get<bool>(value) ? "true" : "false");
}

std::vector<Literal> reference_names(const std::vector<machine::Reference>& references) {
    std::vector<Literal> names;
    names.reserve(references.size());
    for (const machine::Reference& reference : references) names.emplace_back(reference.name);
    return names;
}

class MachineWriter {
public:
    explicit MachineWriter(Writer& writer) : writer_(writer) {}

    void add(const machine::Machine& model) {
        writer_.open("Machine", {model.name});
        add_variables("Var", model.variables);
        add_variables("Function", model.functions);
        for (const machine::EventType& event : model.events) {
            writer_.open("Event", {event.name});
            add_variables("Field", event.fields);
            writer_.close();
        }
        add_initial(model.initial);
        std::vector<machine::StateId> open;
        for (machine::StateId id = 0; id < model.states.size(); ++id) {
            const State& state = model.states[id];
            for (; !open.empty() && open.back() != state.parent; open.pop_back()) writer_.close();
            if (open.empty() && state.parent != machine::no_state)
                writer_.fail("the state " + code(state.name) + " does not follow its parent in the list of states");
            open_state(state);
            open.push_back(id);
        }
        for (; !open.empty(); open.pop_back()) writer_.close();
        writer_.close();
    }

private:
    void add_variables(std::string_view key, const std::vector<machine::Variable>& variables) {
        for (const machine::Variable& variable : variables)
            writer_.block(key, {variable.name, machine_literal(variable.value)});
    }

    void add_expression(std::string_view key, const machine::Expression& expression) {
        writer_.block(key, {expression_literal(writer_, expression)});
    }

    void add_seconds(double delay, const machine::Expression& computed) {
        if (computed.terms.empty()) {
            writer_.value(delay);
        } else {
            add_expression("Value", computed);
        }
    }

    void add_choice(const Action& action, std::size_t depth) {
        if (depth == machine::deepest_when) {
            writer_.fail("`When` is nested more than " + std::to_string(machine::deepest_when) + " deep");
            return;
        }
        writer_.open("When", {expression_literal(writer_, action.value)});
        add_actions(action.then, depth + 1);
        add_action_block("Else", action.otherwise, depth + 1);
        writer_.close();
    }

    void add_arguments(const Action& action) {
        for (std::size_t i = 0; i < action.arguments.size(); ++i) {
            if (const machine::Expression* computed = computed_argument(action, i)) {
                add_expression("Value", *computed);
            } else {
                writer_.value(machine_literal(action.arguments[i]));
            }
        }
    }

    void add_actions(const std::vector<Action>& actions, std::size_t depth = 0) {
        for (const Action& action : actions) {
            if (action.kind == Action::Kind::when) {
                add_choice(action, depth);
                continue;
            }
            writer_.open(action.kind == Action::Kind::call ? "Do" : capitalised(to_string(action.kind)), {action.name});
            if (action.kind == Action::Kind::call) add_arguments(action);
            if (action.kind == Action::Kind::set) writer_.value(expression_literal(writer_, action.value));
            if (action.delay != 0 || !action.computed_delay.terms.empty()) {
                writer_.open("Delay");
                add_seconds(action.delay, action.computed_delay);
                writer_.close();
            }
            if (!action.id.empty()) writer_.block("Id", {action.id});
            for (const machine::FieldValue& field : action.fields)
                writer_.block("Field", {field.name, expression_literal(writer_, field.value)});
            writer_.close();
        }
    }

    void add_action_block(std::string_view key, const std::vector<Action>& actions, std::size_t depth = 0) {
        if (actions.empty()) return;
        writer_.open(key);
        add_actions(actions, depth);
        writer_.close();
    }

    void add_initial(const machine::Initial& initial) {
        if (initial.targets.empty() && initial.actions.empty()) return;
        writer_.open("Initial", reference_names(initial.targets));
        add_actions(initial.actions);
        writer_.close();
    }

    void add_transition(const Transition& transition) {
        const bool on_event = transition.trigger == Transition::Trigger::event;
        writer_.open(on_event ? "On" : capitalised(to_string(transition.trigger)), reference_names(transition.events));
        if (transition.trigger == Transition::Trigger::after) add_seconds(transition.delay, transition.computed_delay);
        if (!transition.guard.terms.empty()) add_expression("If", transition.guard);
        add_actions(transition.actions);
        if (transition.kind != Transition::Kind::to || !transition.targets.empty())
            writer_.block(capitalised(to_string(transition.kind)), reference_names(transition.targets));
        if (transition.internal) writer_.block("Internal");
        writer_.close();
    }

    void open_state(const State& state) {
        if (state.kind == State::Kind::history || state.kind == State::Kind::deep_history) {
            writer_.open("History", {state.name});
            if (state.kind == State::Kind::deep_history) writer_.value(Literal::word("deep"));
            add_actions(state.initial.actions);
            if (!state.initial.targets.empty()) writer_.block("To", reference_names(state.initial.targets));
        } else {
            writer_.open(state.kind == State::Kind::plain ? "State" : capitalised(to_string(state.kind)), {state.name});
            add_initial(state.initial);
        }
        add_action_block("Enter", state.enter);
        add_action_block("Update", state.update);
        add_action_block("Pause", state.pause);
        add_action_block("Resume", state.resume);
        add_action_block("Exit", state.exit);
        for (const Transition& transition : state.transitions) add_transition(transition);
    }

    Writer& writer_;
};

}  // namespace

void add_machine(Writer& writer, const machine::Machine& machine) {
    MachineWriter(writer).add(machine);
}

Loaded<std::string> write_machine(const machine::Machine& machine) {
    Writer writer;
    add_machine(writer, machine);
    return checked_text(writer, load_machines);
}

}  // namespace extkit
