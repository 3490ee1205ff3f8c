#include "report/machine/machine_words.hpp"

#include "base/numbers.hpp"
#include "model/machine_actions.hpp"

namespace extkit::machine {
namespace {

std::string_view verb_of(const Action& action) {
    return action.kind == Action::Kind::call ? "do" : to_string(action.kind);
}

std::string seconds_in_words(double seconds, const Expression& computed = {}) {
    return (computed.terms.empty() ? short_number(seconds, 6) : '(' + computed.text + ')') + " s";
}

/// Adds one of `count` fields, which together make `(damage = 3, kind = "fire")`.
void add_field(std::string& text, std::size_t place, std::size_t count, const std::string& name,
               const std::string& value) {
    text.append(place == 0 ? "(" : ", ").append(name).append(" = ").append(value).append(place + 1 == count ? ")" : "");
}

std::string action_in_words(const Action& action) {
    std::string text = std::string(verb_of(action)) + ' ' + action.name;
    for (std::size_t i = 0; i < action.arguments.size(); ++i) {
        const Expression* computed = computed_argument(action, i);
        text += ' ' + (computed != nullptr ? '(' + computed->text + ')' : in_words(action.arguments[i]));
    }
    for (std::size_t i = 0; i < action.fields.size(); ++i) {
        add_field(text, i, action.fields.size(), action.fields[i].name, action.fields[i].value.text);
    }
    if (action.kind == Action::Kind::set) text += " = " + action.value.text;
    if (action.delay > 0 || !action.computed_delay.terms.empty())
        text += " in " + seconds_in_words(action.delay, action.computed_delay);
    if (!action.id.empty()) text += " as " + action.id;
    return text;
}

void add_lines(std::vector<std::string>& lines, const std::string& conditions, const std::vector<Action>& actions) {
    for (const Action& action : actions) {
        if (action.kind != Action::Kind::when) {
            lines.push_back(conditions + action_in_words(action));
            continue;
        }
        add_lines(lines, conditions + '[' + action.value.text + "] ", action.then);
        add_lines(lines, conditions + (action.then.empty() ? "[not (" + action.value.text + ")] " : "[else] "),
                  action.otherwise);
    }
}

}  // namespace

std::string in_words(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) return short_number(*number, 6);
    if (const auto* text = std::get_if<std::string>(&value)) return '"' + *text + '"';
    return value == Value(true) ? "true" : "false";
}

std::vector<std::string> in_words(const std::vector<Action>& actions) {
    std::vector<std::string> lines;
    add_lines(lines, "", actions);
    return lines;
}

std::string trigger_in_words(const Transition& transition) {
    std::string text;
    for (const Reference& event : transition.events) text += (text.empty() ? "" : ", ") + event.name;
    if (transition.trigger == Transition::Trigger::always) text = "always";
    if (transition.trigger == Transition::Trigger::after)
        text = "after " + seconds_in_words(transition.delay, transition.computed_delay);
    return transition.guard.terms.empty() ? text : text + " [" + transition.guard.text + "]";
}

std::string transition_in_words(const State& source, const Transition& transition) {
    std::string text = source.name + ": " + trigger_in_words(transition);
    if (transition.kind != Transition::Kind::to) {
        text.append(" -> ").append(to_string(transition.kind));
    } else if (!transition.targets.empty()) {
        text += " ->";
    }
    for (const Reference& target : transition.targets) {
        text.append(&target == transition.targets.data() ? " " : ", ").append(target.name);
    }
    return text;
}

std::string_view kind_in_words(const Trace& trace) {
    return trace.action != nullptr ? verb_of(*trace.action) : to_string(trace.kind);
}

std::string in_words(const Trace& trace, const Instance& instance) {
    std::string text(trace.name);
    const Action* action = trace.action;
    if (action != nullptr && action->kind == Action::Kind::when) {
        return action->value.text + " is " + in_words(trace.values[0]);
    }
    if (action != nullptr && action->kind == Action::Kind::set) return text + " = " + in_words(*instance.get(text));
    if (action != nullptr && action->kind == Action::Kind::call) {
        for (const Value& argument : trace.values) text += ' ' + in_words(argument);
        return text;
    }
    const auto fields = instance.chart().fields(instance.chart().event(trace.name));
    for (std::size_t i = 0; i < trace.values.size(); ++i) {
        add_field(text, i, trace.values.size(), fields[i].name, in_words(trace.values[i]));
    }
    if (trace.delay > Time(0)) text += " in " + seconds_in_words(to_seconds(trace.delay));
    if (action != nullptr && !action->id.empty()) text += " as " + action->id;
    return text;
}

void write_value(JsonWriter& json, const Value& value) {
    std::visit([&](const auto& held) { json.value(held); }, value);
}

}  // namespace extkit::machine
