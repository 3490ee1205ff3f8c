// The rules that need no more than one item's text.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "check/rules/items/items.hpp"
#include "diagnostics/rules/items.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"
#include "expand/tree.hpp"

namespace extkit {
namespace {

/// Whether no macro and no include has brought it.
bool is_written_in_root(const BlockContext& at, Node node) {
    return detail::frame_range_of(node).frame ==
           detail::frame_range_of(at.root.document().root().blocks().front()).frame;
}

/// `{Check "load words" WORD...}` yields those of the words that the block holds.
void yield_load_words(BlockContext& at) {
    const Binding* binding = at.binding("item trait");
    for (const Node value : at.block.values()) {
        if (binding != nullptr && value.kind() == Node::Kind::word &&
            std::ranges::any_of(at.check.arguments, [&](const std::string& word) { return value.is(word); }))
            at.walk.yield(*binding, value);
    }
}

/// Yields the first value, if the root's own text writes the block.
void yield_own_text(BlockContext& at) {
    const Binding* binding = at.binding("item trait");
    if (binding != nullptr && is_written_in_root(at, at.block)) at.walk.yield(*binding, at.block.value(0));
}

/// `{Check "rising"}` for rows such as `{10 0.5}`, which count only in the root's own text, and
/// `{Check "rising" KEY}` for rows such as `{KEY 10}`.
void check_rising(BlockContext& at) {
    const bool has_keys = !at.check.arguments.empty();
    if (!at.walk.reports() || (!has_keys && !is_written_in_root(at, at.block))) return;
    Node previous;
    for (const Node row : at.block.blocks()) {
        if (has_keys ? !row.is(at.check.arguments.front()) : !is_written_in_root(at, row)) continue;
        const Node distance = has_keys ? row.value(0) : row.items().front();
        if (!distance.number()) continue;
        if (previous && distance.number() < previous.number()) {
            raise(at.root.reader, item_rule("unsorted-table"), distance,
                  Message("`{}` is less than the `{}` before it", distance.text(), previous.text()));
            return;
        }
        previous = distance;
    }
}

/// `{Check "calibre" KEY PREFIX}` compares the value with the number after PREFIX in a tag of the neighbour KEY.
void check_calibre(BlockContext& at) {
    const Node value = at.block.value(0);
    const std::optional<double> calibre = value.number();
    if (!at.walk.reports() || !calibre || at.check.arguments.size() != 2 || !is_written_in_root(at, at.block)) return;
    const std::string& prefix = at.check.arguments[1];
    const std::string query = lower(at.walk.outer_block()[at.check.arguments[0]].value(0).text());
    for (const std::string_view tag : ItemTable::tags_in(query)) {
        if (!tag.starts_with(prefix)) continue;
        const std::string_view digits = tag.substr(prefix.size());
        int expected = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), expected);
        // `bullet762` is 7.62 mm, and `bullet127` 12.7 mm.
        const auto is_near = [&](double scale) { return std::abs(*calibre * scale - expected) <= expected / 4.0; };
        if (expected <= 0 || is_near(1) || is_near(10) || is_near(100)) return;
        // Mods give heavy guns a small calibre on purpose.
        if (*calibre * 4 < expected) return;
        raise(at.root.reader, item_rule("calibre-mismatch"), value,
              Message("the calibre is `{}`, but it is loaded with `{}`", value.text(), tag));
        return;
    }
}

/// `{Check "belongs in" KEY}`: the game reads this key only inside that one.
void check_belongs_in(BlockContext& at) {
    if (!at.walk.reports() || at.check.arguments.empty()) return;
    Reader::Report report = raise(at.root.reader, value_rule("unknown-key"), at.block,
                                  Message("`{}` counts only inside `{}`", at.block.key(), at.check.arguments.front()));
    if (Diagnostic* diagnostic = diagnostic_of(report.help("move it there"))) diagnostic->effect = Effect::silent;
}

/// An unknown word there is only logged, but a number stops the game.
void check_no_number_first(BlockContext& at) {
    const Node value = at.block.value(0);
    if (!at.walk.reports() || !value.number()) return;
    Reader::Report report =
        raise(at.root.reader, value_rule("stray-value"), value,
              Message("`{}` takes a word first, not the number `{}`", at.block.key(), value.text()));
    if (Diagnostic* diagnostic = diagnostic_of(report.help("name its kind, and put the numbers in the blocks inside")))
        diagnostic->explains = diagnostic->place;
}

}  // namespace

std::span<const BlockRule> item_block_rules() {
    static constexpr BlockRule rules[] = {{"load words", yield_load_words}, {"own text", yield_own_text},
                                          {"rising", check_rising},         {"calibre", check_calibre},
                                          {"belongs in", check_belongs_in}, {"no number first", check_no_number_first}};
    return rules;
}

}  // namespace extkit
