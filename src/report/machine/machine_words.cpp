#include "report/machine/machine_words.hpp"

#include "base/numbers.hpp"

namespace extkit::machine {

std::string in_words(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) return short_number(*number, 6);
    if (const auto* text = std::get_if<std::string>(&value)) return '"' + *text + '"';
    return value == Value(true) ? "true" : "false";
}

std::string in_words(const Action& action) {
    std::string text =
        std::string(action.kind == Action::Kind::call ? "do" : to_string(action.kind)) + ' ' + action.name;
    for (const Value& argument : action.arguments) text += ' ' + in_words(argument);
    if (action.kind == Action::Kind::set) text += " = " + action.value.text;
    if (action.delay > 0) text += " in " + short_number(action.delay, 6) + " s";
    if (!action.id.empty()) text += " as " + action.id;
    return text;
}

std::string trigger_in_words(const Transition& transition) {
    std::string text;
    for (const Reference& event : transition.events) text += (text.empty() ? "" : ", ") + event.name;
    if (transition.trigger == Transition::Trigger::always) text = "always";
    if (transition.trigger == Transition::Trigger::after) text = "after " + short_number(transition.delay, 6) + " s";
    return transition.guard.terms.empty() ? text : text + " [" + transition.guard.text + "]";
}

void write_value(JsonWriter& json, const Value& value) {
    std::visit([&](const auto& held) { json.value(held); }, value);
}

}  // namespace extkit::machine
