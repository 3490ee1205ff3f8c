#include <algorithm>
#include <string>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "base/typo.hpp"
#include "check/rules/rosters/rules.hpp"
#include "diagnostics/rules/syntax.hpp"
#include "document/reporting.hpp"

namespace extkit::rosters {
namespace {

/// A card's name may end in `(side)`, which keeps apart the units of several sides.
void yield_own_name(BlockContext& at, Node card, const Binding* binding) {
    if (binding != nullptr) at.walk.yield(*binding, card.items().front(), 0, card.key().find('('));
}

void yield_card_name(BlockContext& at, Node card, const Binding* binding) {
    if (binding != nullptr) at.walk.yield(*binding, card.items().front());
}

/// A misspelt key counts, since it is reported as that.
bool says_what_it_buys(Node key) {
    return key.is("content") || key.is("breed") || is_typo_of(key.key(), "content") || is_typo_of(key.key(), "breed");
}

}  // namespace

void read_card(BlockContext& at) {
    // A macro that could not be expanded may have brought anything.
    bool has_content = Reader::has_error(at.block);
    bool has_cost = false;
    bool adds_members = false;
    for (const Node key : at.block.blocks()) {
        has_content = has_content || says_what_it_buys(key);
        has_cost = has_cost || key.is("cost");
        if (key.is("squad_cost_factor")) adds_members = key.value(0).number() != 0.0;
    }
    if (has_content) yield_card_name(at, at.block, at.binding("card", "has content"));
    if (has_content && has_cost && !adds_members) yield_card_name(at, at.block, at.binding("card", "fixed price"));
    if (!has_content && at.block["button"]) yield_own_name(at, at.block, at.binding("entity"));
}

/// A card with a bare `{breed}` is named for its breed.
void read_breed_card(BlockContext& at) {
    if (!at.block.value(0)) yield_own_name(at, at.walk.outer_block(), at.binding("breed"));
}

/// `{content "* ( mp/ger/tankman:4 )"}`: entities and breeds with their counts, and `*` for the card's own name.
void read_content(BlockContext& at) {
    const Node content = at.block.value(0);
    const Binding* breed = at.binding("breed");
    if (content.kind() != Node::Kind::string || breed == nullptr) return;
    const std::string text = content.text();
    for (const std::string_view entry : split(text, " \t()")) {
        const std::string_view name = entry.substr(0, entry.find(':'));
        const auto offset = static_cast<std::size_t>(entry.data() - text.data());
        const std::size_t next = text.find_first_not_of(" \t", offset + entry.size());
        const Binding* entity = at.binding("entity", next < text.size() && text[next] == '(' ? "crewed" : "alone");
        if (name == "*") {
            yield_own_name(at, at.walk.outer_block(), entity);
        } else if (name.find('/') != std::string_view::npos) {
            // A squad macro leaves the places that a call does not fill with a count of 0, or of nothing.
            const std::string_view count = entry.substr(std::min(name.size() + 1, entry.size()));
            const bool is_unfilled = name.ends_with('/') || name_of(name).starts_with('%') || count.starts_with('%');
            if (count != "0" && !is_unfilled) at.walk.yield(*breed, content, offset, name.size());
        } else if (entity != nullptr && !name.starts_with('%')) {
            at.walk.yield(*entity, content, offset, name.size());
        }
    }
}

/// The pictures of a card that has a button are named for the whole of its name.
void read_card_pictures(BlockContext& at) {
    const Node card = at.walk.outer_block();
    if (trim(at.block.value(0).text()).empty() || card.key().find('%') != std::string_view::npos) return;
    for (const Binding* picture : at.check.bindings) yield_card_name(at, card, picture);
}

/// A bare name that starts with a digit is read as a number and a word. Among the arguments of a call that may be
/// meant, so only the block that it ends up in can tell.
void check_whole_name(BlockContext& at) {
    const Node number = at.block.value(0);
    const Node rest = at.block.value(1);
    if (!at.walk.reports() || number.kind() != Node::Kind::integer || rest.kind() != Node::Kind::word) return;
    const FileRange first = range_of(number);
    const FileRange second = range_of(rest);
    if (first.file != second.file || first.offset + first.length != second.offset) return;
    // What is written in the block itself is reported with the syntax of its file.
    const FileRange key = range_of(at.block);
    if (key.file == first.file && key.line() == first.line() && key.offset < first.offset) return;
    const std::string name = number.text() + rest.text();
    const Reader::Report report = raise(at.root.reader, syntax_rule("split-name"), number,
                                        Message("`{}` is read as `{}` and `{}`", name, number.text(), rest.text()));
    if (Diagnostic* diagnostic = diagnostic_of(report)) {
        diagnostic->help = "start the name with a letter, or put it in quotes";
        diagnostic->effect = Effect::silent;
        diagnostic->group = name;
    }
}

}  // namespace extkit::rosters
