#include "report/machine/chart_json.hpp"

#include <algorithm>
#include <optional>

#include "base/names.hpp"
#include "model/machine_actions.hpp"
#include "report/machine/machine_words.hpp"

namespace extkit::machine {
namespace {

void write_named_values(JsonWriter& json, std::string_view key, std::span<const Variable> values) {
    json.key(key).begin_object();
    for (const Variable& each : values) write_value(json.key(each.name), each.value);
    json.end_object();
}

/// One that is computed is an object with its expression.
void write_delay(JsonWriter& json, double seconds, const Expression& computed) {
    if (computed.terms.empty()) {
        json.field("delay", seconds);
    } else {
        json.key("delay").begin_object().field("value", computed.text).end_object();
    }
}

void write_arguments(JsonWriter& json, const Action& action) {
    json.key("arguments").begin_array();
    for (std::size_t i = 0; i < action.arguments.size(); ++i) {
        if (const Expression* computed = computed_argument(action, i)) {
            json.begin_object().field("value", computed->text).end_object();
        } else {
            write_value(json, action.arguments[i]);
        }
    }
    json.end_array();
}

void write_actions(JsonWriter& json, std::string_view key, const std::vector<Action>& actions) {
    json.key(key).begin_array();
    for (const Action& action : actions) {
        json.begin_object().field("kind", to_string(action.kind)).field("name", action.name);
        if (action.kind == Action::Kind::set) json.field("value", action.value.text);
        if (action.kind == Action::Kind::call) write_arguments(json, action);
        if (action.kind == Action::Kind::send) {
            write_delay(json, action.delay, action.computed_delay);
            json.field("id", action.id);
        }
        if (!action.fields.empty()) {
            json.key("fields").begin_object();
            for (const FieldValue& field : action.fields) json.field(field.name, field.value.text);
            json.end_object();
        }
        if (action.kind == Action::Kind::when) {
            write_actions(json.field("value", action.value.text), "then", action.then);
            write_actions(json, "else", action.otherwise);
        }
        json.end_object();
    }
    json.end_array();
}

void write_initial(JsonWriter& json, const Table& table, StateId id, const Initial& initial) {
    json.key("initial").begin_array();
    if (initial.targets.empty() && table[id].is_compound()) json.value(table.name(table[id].children[0]));
    for (const Reference& target : initial.targets) json.value(target.name);
    write_actions(json.end_array(), "initial_actions", initial.actions);
}

void write_transition(JsonWriter& json, const Table& table, const Edge& edge) {
    const Transition& transition = *edge.transition;
    json.begin_object().field("from", table.name(edge.source)).key("to").array(names_of(transition.targets));
    json.field("kind", to_string(transition.kind)).field("trigger", to_string(transition.trigger));
    json.key("events").array(names_of(transition.events));
    if (transition.trigger == Transition::Trigger::after) {
        write_delay(json, transition.delay, transition.computed_delay);
    } else {
        json.key("delay").null();
    }
    json.field("guard", edge.guard.empty() ? std::nullopt : std::optional(transition.guard.text));
    write_actions(json.field("internal", transition.internal), "actions", transition.actions);
    json.end_object();
}

}  // namespace

std::string chart_json(const Table& table, const std::vector<bool>& shown) {
    JsonWriter json;
    json.begin_object().field("kind", "machine").field("name", table.model.name);
    write_initial(json, table, table.root, table.model.initial);
    write_named_values(json, "vars", table.model.variables);
    write_named_values(json, "functions", table.model.functions);
    json.key("fields").begin_object();
    for (const EventType& event : table.model.events) {
        write_named_values(json, event.name, table.layout(table.events.find(event.name)).fields);
    }
    json.end_object().key("events").array(table.events.names()).key("states").begin_array();
    for (StateId id = 0; id < table.root; ++id) {
        if (!shown[id]) continue;
        const State& state = table.model.states[id];
        json.begin_object().field("id", id).field("name", state.name).field("kind", to_string(state.kind));
        json.field("parent", state.parent == no_state ? std::nullopt : std::optional(table.name(state.parent)));
        write_initial(json, table, id, state.initial);
        for (const auto& [when, actions] : shown_blocks) write_actions(json, when, state.*actions);
        json.end_object();
    }
    json.end_array().key("edges").begin_array();
    for (const Edge& edge : table.edges) {
        const auto is_shown = [&](StateId state) { return shown[state]; };
        if (shown[edge.source] && std::all_of(edge.targets.begin(), edge.targets.end(), is_shown)) {
            write_transition(json, table, edge);
        }
    }
    return json.end_array().end_object().finish();
}

}  // namespace extkit::machine
