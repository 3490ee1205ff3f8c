// What the game shows by a key that it works out itself, and that no text has.

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "check/rules/texts/texts.hpp"
#include "diagnostics/rules/texts.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// Yields each pattern that has a `%`, with `name` in its place.
void yield_text_keys(BlockContext& at, Node place, std::span<const std::string> patterns, std::string_view name) {
    const Binding* binding = at.binding("text");
    if (binding == nullptr || name.empty() || name.find('%') != std::string_view::npos) return;
    for (const std::string_view pattern : patterns) {
        if (const std::size_t gap = pattern.find('%'); gap != std::string_view::npos)
            at.walk.yield_as(*binding, place, concat({pattern.substr(0, gap), name, pattern.substr(gap + 1)}));
    }
}

/// Whether an item names its text, or inherits from one that does.
bool names_its_text(ModContext& mod, const RootSymbols* item) {
    constexpr int most_ancestors = 16;
    for (int depth = 0; item != nullptr && depth < most_ancestors; ++depth) {
        const std::span<const Symbol> symbols = item->all();
        if (std::ranges::any_of(symbols, [](const Symbol& each) { return each.is("text", "desc"); })) return true;
        const auto from = std::ranges::find_if(symbols, [](const Symbol& each) { return each.is("item", "from"); });
        if (from == symbols.end()) return false;
        const std::vector<Declaration> parents = mod.index.declarations(*item, *from);
        item = parents.empty() ? nullptr : mod.index.root(*parents.front().file);
    }
    // What cannot be followed may name one.
    return true;
}

/// `keys` are the uses of which any one will do.
void check_text_keys(ModContext& mod, const RootSymbols& root, std::span<const Symbol> keys, const TextKeys& lost) {
    const Symbol& first = keys.front();
    const auto is_known = [&](const Symbol& use) {
        return lost.contains(root.key(use)) || mod.index.resolves(root, use);
    };
    if (std::ranges::any_of(keys, is_known) || (first.binding->label == "item" && names_its_text(mod, &root))) return;
    if (!mod.index.names(first.kind()).is_complete())
        return mod.skip(first.kind().plural, "some text files cannot be read in full");

    std::vector<std::string> quoted;
    quoted.reserve(keys.size());
    for (const Symbol& use : keys) quoted.push_back(code(root.name(use)));
    const std::vector<std::string_view> names(quoted.begin(), quoted.end());
    Diagnostic& diagnostic =
        mod.raise(text_rule("missing-text"), root, first,
                  Message("this {} has no name: there is no text {}", first.binding->label, listed(names)));
    first.binding->unknown.over(first.kind().unknown).adjust(diagnostic);
    diagnostic.group = root.key(first);
}

}  // namespace

void yield_text_of_key(BlockContext& at) {
    const Node key = at.block.items().front();
    // A name with a `/` is the price of a breed, which is no card to the player.
    if (key.kind() == Node::Kind::string && at.block.key().find('/') == std::string_view::npos)
        yield_text_keys(at, key, at.check.arguments, key.text());
}

void yield_text_of_file(BlockContext& at) {
    // What replaces a file beneath has the name of that.
    if (at.check.arguments.empty() || at.root.file.hides != nullptr) return;
    yield_text_keys(at, at.block.blocks().front(), std::span(at.check.arguments).subspan(1),
                    PathPattern(at.check.arguments.front()).name_in(at.root.path).value_or(""));
}

void yield_text_of_item(BlockContext& at) {
    if (at.root.file.hides != nullptr || extension_of(at.root.path) == "pattern") return;
    std::string name;
    for (const std::string_view tag : split(name_of(at.root.path), ". ")) {
        if (std::ranges::count(at.check.arguments, tag) == 0) name += concat({name.empty() ? "" : " ", tag});
    }
    yield_text_keys(at, at.block.blocks().front(), at.check.arguments, name);
}

void yield_texts_of_folder(BlockContext& at) {
    const Binding* binding = at.binding("text");
    const std::span<const std::string> arguments = at.check.arguments;
    if (binding == nullptr || arguments.size() < 2) return;
    const std::optional<std::string_view> group = PathPattern(arguments[0]).name_in(parent_of(at.root.path));
    if (!group) return;
    for (std::vector<Node> waiting = {at.block}; !waiting.empty();) {
        const Node block = waiting.back();
        waiting.pop_back();
        for (auto inner = first_block(block); *inner; step(inner)) waiting.push_back(*inner);
        if (std::ranges::count(arguments.subspan(2), key_of(block)) == 0) continue;
        if (const std::string text = block.value(0).text(); text.starts_with("$/"))
            at.walk.yield_as(*binding, block.value(0), concat({arguments[1], *group, text.substr(1)}));
    }
}

void yield_written_text_key(BlockContext& at) {
    Node last;
    for (const Node value : at.block.values()) {
        if (value.kind() == Node::Kind::string) last = value;
    }
    const Binding* binding = at.binding("text");
    const std::string text = last.text();
    const auto is_key_byte = [](char c) { return is_word_byte(c) || c == '/' || c == '-' || c == '.'; };
    if (binding != nullptr && text.find('/') != std::string::npos && std::ranges::all_of(text, is_key_byte))
        at.walk.yield(*binding, last);
}

void check_needed_texts(ModContext& mod, const TextKeys& lost) {
    const NameKind* kind = mod.index.schema().name_kind("text");
    if (kind == nullptr || !mod.run.is_on(text_rule("missing-text"))) return;
    const auto is_worked_out = [&](const Symbol& use) {
        return &use.kind() == kind && !use.declares() && use.binding->unknown.is_quiet && !use.binding->label.empty();
    };
    bool is_checkable = false;
    for (const RootSymbols* root : mod.roots) {
        const std::span<const Symbol> all = root->all();
        for (auto first = all.begin(); !root->is_fragment;) {
            first = std::find_if(first, all.end(), is_worked_out);
            if (first == all.end()) break;
            if (!is_checkable && !mod.can_check(kind->plural, kind->needs.value_or(""))) return;
            is_checkable = true;
            const auto after = std::find_if(first, all.end(), [&](const Symbol& next) {
                return next.binding != first->binding || next.offset != first->offset || next.file != first->file;
            });
            check_text_keys(mod, *root, {first, after}, lost);
            first = after;
        }
    }
}

}  // namespace extkit
