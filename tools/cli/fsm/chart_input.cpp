#include "cli/fsm/chart_input.hpp"

#include <algorithm>
#include <span>

#include "base/encoding.hpp"
#include "base/numbers.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "cli/fsm/fsm.hpp"

namespace extkit::cli {
namespace {

using machine::Value;

bool is_quote(char c) {
    return c == '"' || c == '\'';
}

std::string read_assigned(std::string_view word, machine::Type type, Value& value) {
    if (type == machine::Type::number) return read_value(word, value.emplace<double>());
    if (type == machine::Type::boolean) {
        value = same_name(word, "true");
        return same_name(word, "true") || same_name(word, "false") ? "" : "it takes `true` or `false`";
    }
    const bool quoted = word.size() > 1 && word.front() == word.back() && is_quote(word[0]);
    value = to_utf8(quoted ? word.substr(1, word.size() - 2) : word);
    return {};
}

/// Adds a value for one of `declared`, or returns why not.
std::string add_assigned(std::string_view noun, std::span<const machine::Variable> declared, std::string_view name,
                         std::string_view word, std::vector<machine::NamedValue>& values) {
    const auto found = std::ranges::find(declared, name, &machine::Variable::name);
    if (found == declared.end()) {
        std::vector<std::string_view> names;
        for (const machine::Variable& each : declared) names.emplace_back(each.name);
        return no_such(noun, name, names);
    }
    values.push_back({name});
    const std::string problem = read_assigned(word, machine::type_of(found->value), values.back().value);
    return problem.empty() ? problem : "cannot set " + code(name) + ": " + problem;
}

/// Calls `assign(name, word)` for each `name=word` between commas, until that returns an error.
template <typename Assign>
std::string for_each_assignment(std::string_view rest, Assign assign) {
    for (;;) {
        const std::size_t sign = rest.find('=');
        if (sign == std::string_view::npos) return code(trim(rest)) + " has no value: write NAME=VALUE";
        const std::string_view name = trim(rest.substr(0, sign));
        rest = trim(rest.substr(sign + 1));
        const bool quoted = !rest.empty() && is_quote(rest[0]);
        const std::size_t comma = rest.find(',', quoted ? rest.find(rest[0], 1) : 0);
        std::string error = assign(name, trim(rest.substr(0, comma)));
        if (!error.empty() || comma == std::string_view::npos) return error;
        rest.remove_prefix(comma + 1);
    }
}

ChartInput parse_assignments(std::string_view input, const machine::Machine& model) {
    ChartInput result;
    result.error = for_each_assignment(input, [&](std::string_view name, std::string_view word) {
        if (!name.ends_with("()")) return add_assigned("variable", model.variables, name, word, result.values);
        name.remove_suffix(2);
        return add_assigned("function", model.functions, name, word, result.answers);
    });
    return result;
}

/// For an input that starts with a variable. A string takes all the rest, commas too, unless quotes end it.
ChartInput parse_from_variable(std::string_view input, const machine::Machine& model, machine::VariableId first) {
    const machine::Variable& variable = model.variables[first];
    const std::string_view word = trim(input.substr(input.find('=') + 1));
    const bool is_text = machine::type_of(variable.value) == machine::Type::string;
    if (!is_text || (!word.empty() && is_quote(word[0]))) {
        ChartInput several = parse_assignments(input, model);
        const bool is_list = word.find('=') != std::string_view::npos;
        if (several.error.empty() || (is_list && !(is_text && word.back() == word[0]))) return several;
    }
    ChartInput one;
    one.error = add_assigned("variable", model.variables, variable.name, word, one.values);
    return one;
}

}  // namespace

ChartInput parse_chart_input(std::string_view input, const machine::Chart& chart) {
    ChartInput result;
    if (input.starts_with('+')) {
        double& seconds = result.seconds.emplace();
        if (!read_value(input.substr(1), seconds).empty() || seconds < 0 || seconds > machine::longest_seconds) {
            result.error = code(input) + " is no time: write seconds from 0 to 1000000000, as in `+2.5`";
        }
        return result;
    }
    const std::size_t sign = input.find('=');
    if (sign == std::string_view::npos) return {.event = input};
    const std::string_view name = trim(input.substr(0, sign));
    if (const auto variable = chart.variable(name)) return parse_from_variable(input, chart.model(), *variable);
    const std::size_t colon = name.rfind(':');
    if (colon == std::string_view::npos) return parse_assignments(input, chart.model());

    const std::string_view event = trim(name.substr(0, colon));
    const auto fields = chart.fields(chart.event(event));
    if (fields.empty()) {
        std::vector<std::string_view> declared;
        for (const machine::EventType& each : chart.model().events) {
            if (!each.fields.empty()) declared.emplace_back(each.name);
        }
        return {no_such("event with fields", event, declared)};
    }
    result.event = event;
    const std::string_view list = input.substr(input.rfind(':', sign) + 1);
    result.error = for_each_assignment(list, [&](std::string_view field, std::string_view word) {
        return add_assigned("field", fields, field, word, result.values);
    });
    return result;
}

}  // namespace extkit::cli
