#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "check/rules/scripts/scripts.hpp"
#include "diagnostics/rules/scripts.hpp"
#include "document/reporting.hpp"
#include "expand/nodes.hpp"

namespace extkit {
namespace {

bool is_script_word(Node item, std::string_view word) {
    return kind_of(item) == Node::Kind::word && same_name(detail::spelling_of(item), word);
}

bool is_check_argument(const BlockContext& at, Node item) {
    return std::ranges::any_of(at.check.arguments, [&](const std::string& word) { return is_script_word(item, word); });
}

bool may_report_block(const BlockContext& at) {
    return at.walk.reports() && !Reader::has_error(at.block);
}

/// Calls `visit(test, operand)` for each test of the flat `{if [not] TEST ... else [not] TEST ... else ...}`. The
/// operand is whatever item follows the test, if any.
template <typename Visit>
void for_each_test(Node block, const Visit& visit) {
    bool expects_test = true;
    for (auto next = ++block.items().begin(); *next;) {
        const Node item = *next;
        step(next);
        if (kind_of(item) == Node::Kind::block) {
            expects_test = false;
        } else if (is_script_word(item, "else")) {
            expects_test = true;
        } else if (expects_test && !is_script_word(item, "not")) {
            expects_test = false;
            visit(item, *next);
        }
    }
}

/// The conditions are the variants of this key, among the actions that the kind of file `Also` has.
const Shape* conditions_of(const BlockContext& at) {
    const Shape* actions = at.root.kind->also;
    const Shape* key = actions != nullptr ? actions->find(at.block.key()) : nullptr;
    return key != nullptr ? key->variants : nullptr;
}

void read_conditions(BlockContext& at) {
    const Binding* flag = at.binding("flag");
    bool is_first = true;
    bool picks_entities = false;
    for_each_test(at.block, [&](Node test, Node operand) {
        if (test.kind() == Node::Kind::string) {
            picks_entities = true;
            if (flag != nullptr) at.walk.yield(*flag, test);
        } else {
            // The walk itself looks up the first.
            if (const Shape* conditions = is_first ? nullptr : conditions_of(at)) at.walk.check_word(*conditions, test);
            picks_entities = picks_entities || is_check_argument(at, test);
            for (const Binding* binding : at.check.bindings) {
                if (operand.kind() == Node::Kind::string && !binding->declares && test.is(binding->label))
                    at.walk.yield(*binding, operand);
            }
        }
        is_first = false;
    });
    if (const Binding* branch = picks_entities ? at.binding("script branch") : nullptr)
        at.walk.yield(*branch, at.block.items().front());
}

void check_tests_without_numbers(BlockContext& at) {
    if (!may_report_block(at)) return;
    for_each_test(at.block, [&](Node test, Node operand) {
        const bool is_number = operand.kind() == Node::Kind::integer || operand.kind() == Node::Kind::real;
        if (is_number && is_check_argument(at, test)) {
            raise(at.root.reader, script_rule("invalid-action"), operand,
                  Message("`{}` takes a word, not the number `{}`", test.text(), operand.text()));
        }
    });
}

/// Follows only `if`, since any other block may bring a hit of its own or has this check itself.
void check_dead_tests(BlockContext& at) {
    if (!at.walk.reports()) return;
    std::vector<Node> pending;
    for (Node holder = at.block; holder;) {
        for (const Node inner : holder.blocks()) {
            if (!inner.is("if")) continue;
            pending.push_back(inner);
            for_each_test(inner, [&](Node test, Node) {
                if (!is_check_argument(at, test)) return;
                const std::string where = at.block.is("on") ? at.block.value(0).text() : std::string(at.block.key());
                raise(at.root.reader, script_rule("dead-action"), test,
                      Message("`{}` has nothing to test inside `{}`", test.text(), where));
            });
        }
        holder = pending.empty() ? Node() : pending.back();
        if (holder) pending.pop_back();
    }
}

void report_dead_action(BlockContext& at) {
    if (!at.walk.reports()) return;
    const Node word = at.block.is("on") ? at.block.value(0) : at.block.items().front();
    Reader::Report report = raise(at.root.reader, script_rule("dead-action"), word,
                                  Message("the game does nothing with `{}`", word.text()));
    report.help("it can be removed");
    if (Diagnostic* diagnostic = diagnostic_of(report)) diagnostic->group = lower(word.text());
}

/// An event is all the values before the first action, such as `ik begin "turret"`.
void read_script_event(BlockContext& at) {
    std::string event;
    bool hides_earlier = false;
    for (auto next = ++at.block.items().begin(); *next && (*next).kind() != Node::Kind::block; ++next) {
        const Node word = *next;
        if (is_check_argument(at, word)) {
            hides_earlier = hides_earlier || word.is(at.check.arguments.front());
            continue;
        }
        // `on "fire"` is another event than `on fire`.
        const std::string_view quote = word.kind() == Node::Kind::string ? "\"" : "";
        event += concat({event.empty() ? "" : " ", quote, word.text(), quote});
    }
    if (const Binding* binding = at.binding("script event", hides_earlier ? "overload" : "added"))
        at.walk.yield_as(*binding, at.block.value(0), event);
}

void check_switched_event(BlockContext& at) {
    if (!may_report_block(at) || is_check_argument(at, at.block.value(1))) return;
    const std::vector<std::string_view> words(at.check.arguments.begin(), at.check.arguments.end());
    raise(at.root.reader, script_rule("invalid-action"), at.block.value(0),
          Message("the event `{}` needs {} after it", at.block.value(0).text(), listed(words)));
}

void check_needed_name(BlockContext& at) {
    const Node name = at.block.value(0);
    if (name.kind() == Node::Kind::string && name.is("") && may_report_block(at))
        raise(at.root.reader, script_rule("invalid-action"), name, Message("`{}` needs a name", at.block.key()));
}

void check_rising_script_rows(BlockContext& at) {
    if (!may_report_block(at)) return;
    Node before;
    for (const Node row : at.block.blocks()) {
        const Node amount = row.items().front();
        const std::optional<double> number = amount.number();
        if (!number) continue;
        if (before && number <= before.number()) {
            raise(at.root.reader, script_rule("invalid-action"), amount,
                  Message("the rows of `{}` must rise, but `{}` follows `{}`", at.block.key(), amount.text(),
                          before.text()));
            return;
        }
        before = amount;
    }
}

void enter_another_entity(BlockContext& at) {
    if (const Binding* branch = at.block.blocks().empty() ? nullptr : at.binding("script branch"))
        at.walk.yield(*branch, at.block.items().front());
}

/// A name that starts with the argument is added to that of the entity. Any other is an entity's.
void read_skeleton_name(BlockContext& at) {
    const Node name = at.block.value(0);
    if (name.kind() != Node::Kind::string || at.check.arguments.empty()) return;
    const bool is_suffix = name.text().starts_with(at.check.arguments.front());
    if (const Binding* binding = at.binding(is_suffix ? "wreck suffix" : "entity")) at.walk.yield(*binding, name);
}

constexpr BlockRule script_block_rules[] = {
    {"conditions", read_conditions},          {"tests without numbers", check_tests_without_numbers},
    {"dead tests", check_dead_tests},         {"dead action", report_dead_action},
    {"script event", read_script_event},      {"switched event", check_switched_event},
    {"needs name", check_needed_name},        {"rising script rows", check_rising_script_rows},
    {"another entity", enter_another_entity}, {"skeleton", read_skeleton_name},
    {name_limit_check, [](BlockContext&) {}},  // Names are counted once the walk has yielded them all.
};

void check_scripts(ModContext& mod) {
    check_script_limits(mod);
    check_script_classes(mod);
}

}  // namespace

Topic script_topic() {
    return {.rules = {script_rules}, .check_mod = check_scripts, .block_rules = script_block_rules};
}

}  // namespace extkit
