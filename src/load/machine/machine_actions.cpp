// Reads the actions of a statechart.

#include "model/machine_actions.hpp"

#include <utility>

#include "base/decimal.hpp"
#include "diagnostics/rules/machines.hpp"
#include "document/reporting.hpp"
#include "extkit/load/machine.hpp"
#include "load/machine/machine_parts.hpp"

namespace extkit::machine {
namespace {

constexpr std::string_view action_keys[] = {"Do", "Set", "Raise", "Send", "Cancel", "When"};
constexpr std::string_view when_keys[] = {"Do", "Set", "Raise", "Send", "Cancel", "When", "Else"};
constexpr std::string_view send_keys[] = {"Delay", "Id", "Field"};

}  // namespace

bool PartReader::holds_only(Node block, std::string_view key, std::string_view shape) {
    for (const Node inner : block.blocks()) {
        if (inner.is(key)) continue;
        const std::string_view keys[] = {key};
        raise(reader_, machine_rule("malformed-machine"), inner,
              Message("`{}` holds no blocks but `{}`", block.key(), key))
            .help("close " + std::string(shape) + " before this one")
            .suggest(keys);
        return false;
    }
    return true;
}

Expression PartReader::read_computed(Node block) {
    if (!has_shape(block, 1, 1, "{Value \"expression\"}")) return {};
    return read_expression(block.value(0)).value_or(Expression());
}

double PartReader::read_seconds(Node value) {
    const std::size_t before = diagnostics_of(reader_).size();
    const std::optional<double> seconds = reader_.number(value);
    const bool is_reported = diagnostics_of(reader_).size() > before;
    if (is_reported && !value.number() && !parse_decimal(value.text()) &&
        parse_expression(value.text()).error.empty()) {
        diagnostics_of(reader_).back().help = "write a number, or {Value \"" + value.text() + "\"} to compute it";
    }
    return seconds.value_or(0);
}

Expression PartReader::read_computed_delay(Node block, Node computed) {
    if (!block.value(0)) return read_computed(computed);
    raise(reader_, machine_rule("malformed-machine"), computed,
          Message("`{}` has both a number of seconds and a `Value`", block.key()))
        .help("keep one of them");
    return {};
}

bool PartReader::read_call(Node block, Action& action) {
    constexpr std::string_view shape = "{Do \"name\" ARG...}";
    if (!holds_only(block, "Value", shape) || !reader_.count(block, 1, any_number, shape)) return false;
    bool whole = true;
    for (const Node item : block.items()) {
        if (item == block.items().front() || item.id() == action.origin || item.disabled()) continue;
        if (item.kind() != Node::Kind::block) {
            auto argument = read_value(item, true);
            if (argument && type_of(*argument) == Type::string) text_arguments_.push_back(item);
            if (argument) action.arguments.push_back(std::move(*argument));
        } else if (item.is("value")) {
            action.computed_arguments.resize(action.arguments.size());
            whole &= !action.computed_arguments.emplace_back(read_computed(item)).terms.empty();
            action.arguments.emplace_back();
        }
    }
    if (!action.computed_arguments.empty()) action.computed_arguments.resize(action.arguments.size());
    return whole;
}

void PartReader::read_field(Node block, Action& action) {
    if (!has_shape(block, 2, 2, R"({Field "name" "expression"})")) return;
    auto name = reader_.name(block.value(0));
    auto value = read_expression(block.value(1));
    if (name && value) action.fields.push_back({std::move(*name), std::move(*value), block.value(0).id()});
    lost_ |= !name;
}

bool PartReader::read_raise(Node block, Action& action) {
    constexpr std::string_view shape = "{Raise \"event\"}";
    if (!holds_only(block, "Field", shape)) return false;
    for (const Node part : block.blocks()) read_field(part, action);
    return reader_.count(block, 1, 1, shape);
}

void PartReader::read_delay(Node block, Action& action) {
    constexpr std::string_view shape = "{Delay seconds}";
    if (!holds_only(block, "Value", shape)) {
        lost_ = true;
        return;
    }
    Node computed;
    for (const Node part : block.blocks()) {
        if (is_first(part, computed)) action.computed_delay = read_computed_delay(block, part);
    }
    if (!computed && has_shape(block, 1, 1, shape)) action.delay = read_seconds(block.value(0));
}

bool PartReader::read_send(Node block, Action& action) {
    Node delay;
    Node id;
    for (const Node part : block.blocks()) {
        if (part.is("delay")) {
            if (is_first(part, delay)) read_delay(part, action);
        } else if (part.is("id")) {
            if (!is_first(part, id) || !has_shape(part, 1, 1, "{Id \"name\"}")) continue;
            action.id = reader_.name(part.value(0)).value_or("");
        } else if (part.is("field")) {
            read_field(part, action);
        } else {
            reject(part, send_keys);
        }
    }
    return reader_.count(block, 1, 1, R"({Send "event" {Delay seconds} {Id "name"}})");
}

void PartReader::read_choice(Node block, std::vector<Action>& actions, std::size_t depth) {
    if (depth == deepest_when) {
        raise(reader_, machine_rule("malformed-machine"), block,
              "`When` is nested more than " + std::to_string(deepest_when) + " deep");
        lost_ = true;
        return;
    }
    Action action{.kind = Action::Kind::when, .origin = block.value(0).id()};
    if (reader_.count(block, 1, 1, "{When \"expression\" ACTION... {Else ACTION...}}")) {
        action.value = read_expression(block.value(0)).value_or(Expression());
    }
    Node otherwise;
    for (const Node part : block.blocks()) {
        if (part.is("else")) {
            if (!is_first(part, otherwise)) continue;
            reader_.count(part, 0, 0, "{Else ACTION...}");
            read_actions(part, action.otherwise, depth + 1);
        } else if (!read_action(part, action.then, depth + 1)) {
            reject_among_actions(part, when_keys);
        } else if (otherwise) {
            raise(reader_, machine_rule("malformed-machine"), part, "this action follows the `Else` of its `When`")
                .help("move it before the `Else`, into it, or after the `When`");
        }
    }
    lost_ |= action.value.terms.empty();
    if (!action.value.terms.empty()) actions.push_back(std::move(action));
}

void PartReader::reject_among_actions(Node block, std::span<const std::string_view> known) {
    auto report = reject(block, known);
    if (block.is("if")) report.help(R"(to choose among actions, write {When "expression" ACTION...})");
    if (block.is("to")) report.help("only a transition goes somewhere: give it an `If`, or `Raise` an event here");
}

bool PartReader::read_action(Node block, std::vector<Action>& actions, std::size_t depth) {
    if (block.is("when")) {
        read_choice(block, actions, depth);
        return true;
    }
    if (block.is("else")) {
        reject(block, {}).help("`Else` stands inside its `When`, as the last part");
        return true;
    }
    Action action{.origin = block.value(0).id()};
    bool whole = false;
    if (block.is("do")) {
        whole = read_call(block, action);
    } else if (block.is("set")) {
        action.kind = Action::Kind::set;
        if (has_shape(block, 2, 2, R"({Set "variable" "expression"})")) {
            action.value = read_expression(block.value(1)).value_or(Expression());
            whole = !action.value.terms.empty();
        }
    } else if (block.is("raise")) {
        action.kind = Action::Kind::raise;
        whole = read_raise(block, action);
    } else if (block.is("cancel")) {
        action.kind = Action::Kind::cancel;
        whole = has_shape(block, 1, 1, "{Cancel \"id\"}");
    } else if (block.is("send")) {
        action.kind = Action::Kind::send;
        whole = read_send(block, action);
    } else {
        return false;
    }
    auto name = whole ? reader_.name(block.value(0)) : std::nullopt;
    lost_ |= !name;
    if (name) {
        action.name = std::move(*name);
        actions.push_back(std::move(action));
    }
    return true;
}

void PartReader::read_actions(Node block, std::vector<Action>& actions, std::size_t depth) {
    for (const Node part : block.blocks()) {
        if (!read_action(part, actions, depth)) reject_among_actions(part, action_keys);
    }
}

}  // namespace extkit::machine
