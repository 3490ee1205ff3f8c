#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "check/rules/rosters/rules.hpp"
#include "diagnostics/rules/rosters.hpp"
#include "document/reporting.hpp"

namespace extkit::rosters {
namespace {

Reader::Report report_malformed(BlockContext& at, Node value, Message message) {
    return raise(at.root.reader, roster_rule("malformed-preset"), value, std::move(message));
}

}  // namespace

void check_unit_set(BlockContext& at) {
    const Node value = at.block.value(0);
    if (!at.walk.reports() || !trim(value.text()).starts_with('^')) return;
    report_malformed(at, value, Message("`{}` only leaves cards out, so it matches none", value.text()))
        .help("before the `^`, name a tag of the cards that are wanted");
}

void check_unit_limits(BlockContext& at) {
    const Node value = at.block.value(0);
    const std::string text = value.text();
    const std::size_t comma = text.find(',');
    if (!at.walk.reports() || comma == std::string::npos || trim(text.substr(comma + 1)).empty()) return;
    report_malformed(at, value, Message("the limits after the comma are dropped: `{}`", text.substr(comma + 1)))
        .within(comma, 1)
        .help("put `;` between the limits");
}

/// The arguments name the rows of a table, each a string with tabs between its numbers.
void check_columns(BlockContext& at) {
    if (!at.walk.reports()) return;
    Node first_row;
    std::size_t width = 0;
    for (const std::string& key : at.check.arguments) {
        const Node row = at.block[key];
        const std::string text = row.value(0).text();
        if (row.value(0).kind() != Node::Kind::string || text.find('%') != std::string::npos) return;
        const std::vector<std::string_view> cells = split(text, "\t");
        const auto joined = std::ranges::find_if(cells, [](auto cell) { return split(cell, " ").size() > 1; });
        if (joined != cells.end()) {
            report_malformed(at, row.value(0), Message("`{}` is one column, since it has no tab", trim(*joined)))
                .help("put tabs between the numbers");
            return;
        }
        const std::size_t count = split(text, " \t").size();
        if (first_row && count != width) {
            report_malformed(
                at, row.value(0),
                Message("`{}` has {}, and `{}` has {}", row.key(), counted(count, "number"), first_row.key(), width))
                .help("give both rows the same length");
            return;
        }
        first_row = row;
        width = count;
    }
}

void report_unread_key(BlockContext& at) {
    if (!at.walk.reports()) return;
    const Reader::Report report = raise(at.root.reader, roster_rule("unread-key"), at.block,
                                        Message("the game never reads `{}`", at.block.key()));
    if (Diagnostic* diagnostic = diagnostic_of(report)) diagnostic->group = at.block.key();
}

/// Any number of armies may be hidden by an id below 0.
void read_army_id(BlockContext& at) {
    const Binding* id = at.binding("army id");
    if (id != nullptr && at.block.value(0).integer().value_or(-1) >= 0) at.walk.yield(*id, at.block.value(0));
}

void check_highest_army_id(BlockContext& at) {
    const std::optional<std::int64_t> id = at.block.value(0).integer();
    if (!at.walk.reports() || !id || at.check.arguments.empty()) return;
    const std::string& limit = at.check.arguments.front();
    std::int64_t highest = 0;
    if (std::from_chars(limit.data(), limit.data() + limit.size(), highest).ec != std::errc() || *id <= highest) return;
    raise(at.root.reader, roster_rule("army-id-too-high"), at.block.value(0),
          Message("the army id {} is above {}", *id, highest));
}

}  // namespace extkit::rosters
