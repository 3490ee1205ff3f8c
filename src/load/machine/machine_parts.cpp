#include "load/machine/machine_parts.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "diagnostics/rules/machines.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"
#include "extkit/load/machine.hpp"

namespace extkit::machine {
namespace {

constexpr std::string_view history_keys[] = {"To", "Do", "Set", "Raise", "Send", "Cancel", "When"};
constexpr std::string_view transition_keys[] = {"If", "To",  "Push",  "Pop",  "Reset",  "Internal",
                                                "Do", "Set", "Raise", "Send", "Cancel", "When"};
constexpr std::string_view event_keys[] = {"Field"};

std::optional<Transition::Kind> destination_kind(Node block) {
    using Kind = Transition::Kind;
    for (const Kind kind : {Kind::to, Kind::push, Kind::pop, Kind::reset}) {
        if (block.is(to_string(kind))) return kind;
    }
    return std::nullopt;
}

}  // namespace

void PartReader::lose(Node block) {
    lost_ = true;
    std::vector<Node> open{block};
    while (!open.empty()) {
        const Node next = open.back();
        open.pop_back();
        if (next == block || next.is("state") || next.is("parallel") || next.is("final") || next.is("history") ||
            next.is("field")) {
            excused_.insert(next.value(0).text());
            for (const Node inner : next.blocks()) open.push_back(inner);
        }
    }
}

Reader::Report PartReader::reject(Node block, std::span<const std::string_view> known) {
    lose(block);
    return reader_.unknown_key(block, known);
}

bool PartReader::is_first(Node block, Node& first) {
    if (!first) {
        first = block;
        return true;
    }
    const bool same = block.is(first.key());
    auto report = raise(reader_, machine_rule("malformed-machine"), block,
                        same ? Message("`{}` is given twice", block.key())
                             : Message("a transition cannot have both `{}` and `{}`", first.key(), block.key()));
    report.note(first, "the first is here").help("keep one of them");
    if (block.is("if")) report.help("join the two guards with `and`");
    if (same && block.is("to")) report.help("for several targets, write {To \"a\" \"b\"}");
    return false;
}

bool PartReader::has_shape(Node block, std::size_t least, std::size_t most, std::string_view shape) {
    if (const Node inner = block.blocks().front()) {
        raise(reader_, machine_rule("malformed-machine"), inner, Message("`{}` holds no blocks", block.key()))
            .help("close " + std::string(shape) + " before this one");
    } else if (reader_.count(block, least, most, shape)) {
        return true;
    }
    lost_ = true;
    return false;
}

std::optional<Value> PartReader::read_value(Node value, bool words_are_strings) {
    if (value.kind() == Node::Kind::word) {
        if (value.is("true") || value.is("false")) return Value(value.is("true"));
        if (!words_are_strings) {
            constexpr std::string_view truths[] = {"true", "false"};
            raise(reader_, value_rule("wrong-type"), value,
                  Message("`{}` is not a value that a variable can hold", value.text()))
                .help("write a number, a string in quotes, `true` or `false`")
                .suggest(truths);
            return std::nullopt;
        }
    }
    if (value.number()) {
        if (const auto number = reader_.number(value)) return Value(*number);
    } else if (auto text = reader_.name(value)) {
        return Value(std::move(*text));
    }
    return std::nullopt;
}

std::optional<Variable> PartReader::read_variable(Node block, std::string_view shape) {
    if (has_shape(block, 2, 2, shape)) {
        auto name = reader_.name(block.value(0));
        auto value = read_value(block.value(1), false);
        if (name && value) return Variable{std::move(*name), std::move(*value), block.value(0).id()};
    }
    lose(block);
    return std::nullopt;
}

std::optional<EventType> PartReader::read_event(Node block) {
    const bool fits = reader_.count(block, 1, 1, R"({Event "name" {Field "name" value}...})");
    auto name = fits ? reader_.name(block.value(0)) : std::nullopt;
    if (!name) {
        lose(block);
        return std::nullopt;
    }
    EventType event{.name = std::move(*name), .origin = block.value(0).id()};
    for (const Node part : block.blocks()) {
        if (!part.is("field")) {
            reject(part, event_keys);
        } else if (auto field = read_variable(part, "{Field \"name\" value}")) {
            event.fields.push_back(std::move(*field));
        }
    }
    return event;
}

std::optional<Expression> PartReader::read_expression(Node value) {
    if (value.number()) {
        const auto number = reader_.number(value);
        if (number) return Expression{{{.value = *number}}, value.text(), value.id()};
    } else if (const auto text = reader_.name(value)) {
        ParsedExpression parsed = parse_expression(*text);
        parsed.expression.origin = value.id();
        if (parsed.error.empty()) return std::move(parsed.expression);
        raise(reader_, machine_rule("bad-expression"), value, parsed.error).within(parsed.offset, parsed.length);
    }
    lost_ = true;
    return std::nullopt;
}

std::vector<Reference> PartReader::read_references(Node block) {
    std::vector<Reference> references;
    for (const Node value : block.values()) {
        auto name = reader_.name(value);
        if (name) references.push_back({std::move(*name), value.id()});
        lost_ |= !name;
    }
    return references;
}

Initial PartReader::read_initial(Node block) {
    Initial initial{.targets = read_references(block)};
    read_actions(block, initial.actions);
    if (initial.actions.empty()) reader_.count(block, 1, any_number, "{Initial \"state\"... ACTION...}");
    return initial;
}

Initial PartReader::read_history_default(Node block) {
    Initial initial;
    Node to;
    for (const Node part : block.blocks()) {
        if (!part.is("to")) {
            if (!read_action(part, initial.actions)) reject(part, history_keys);
        } else if (is_first(part, to) && has_shape(part, 1, any_number, "{To \"state\"...}")) {
            initial.targets = read_references(part);
        }
    }
    return initial;
}

void PartReader::read_destination(Node block, Transition::Kind kind, Transition& transition) {
    using Kind = Transition::Kind;
    const bool fits = kind == Kind::to     ? has_shape(block, 1, any_number, "{To \"state\"...}")
                      : kind == Kind::push ? has_shape(block, 1, 1, "{Push \"state\"}")
                      : kind == Kind::pop  ? has_shape(block, 0, 0, "{Pop}")
                                           : has_shape(block, 1, any_number, "{Reset \"state\"...}");
    if (!fits) return;
    transition.targets = read_references(block);
    if (kind == Kind::pop || !transition.targets.empty()) transition.kind = kind;
}

std::optional<Transition> PartReader::read_transition(Node block, Transition::Trigger trigger) {
    Transition transition{.trigger = trigger, .origin = block.id()};
    bool whole = true;
    if (trigger == Transition::Trigger::event) {
        reader_.count(block, 1, any_number, "{On \"event\"... PART...}");
        transition.events = read_references(block);
        whole = !transition.events.empty();
    } else if (trigger == Transition::Trigger::always) {
        reader_.count(block, 0, 0, "{Always PART...}");
    } else if (block.value(0) || !block["value"]) {
        if (reader_.count(block, 1, 1, "{After seconds PART...}")) transition.delay = read_seconds(block.value(0));
    }

    Node guard;
    Node destination;
    Node delay;
    for (const Node part : block.blocks()) {
        if (part.is("if")) {
            if (!is_first(part, guard) || !has_shape(part, 1, 1, "{If \"expression\"}")) continue;
            transition.guard = read_expression(part.value(0)).value_or(Expression());
        } else if (const auto kind = destination_kind(part)) {
            if (is_first(part, destination)) read_destination(part, *kind, transition);
        } else if (part.is("value") && trigger == Transition::Trigger::after) {
            if (is_first(part, delay)) transition.computed_delay = read_computed_delay(block, part);
        } else if (part.is("internal")) {
            transition.internal = has_shape(part, 0, 0, "{Internal}");
        } else if (!read_action(part, transition.actions)) {
            reject(part, transition_keys);
        }
    }
    lost_ |= !whole;
    return whole ? std::optional(std::move(transition)) : std::nullopt;
}

}  // namespace extkit::machine
