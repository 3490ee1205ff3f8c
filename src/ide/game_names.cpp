#include "ide/game_names.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "ide/keys.hpp"
#include "index/name_index.hpp"

namespace extkit::ide {
namespace {

constexpr std::string_view name_separators = " \t\r\n\"():";

/// In `{item "mp40" filling "ammo" "pistol" 32}`, the names on either side of `filling` are the tags of one item.
std::string tags_around(Node block, Node value) {
    std::string tags;
    bool has_value = false;
    for (const Node each : block.values()) {
        const bool is_tag =
            each.kind() == Node::Kind::string || (tags.empty() && !each.is("filling") && !each.number());
        if (!is_tag && has_value) break;
        if (is_tag) {
            tags += " " + lower(each.text());
        } else {
            tags.clear();
        }
        has_value = has_value || (is_tag && each == value);
    }
    return has_value ? tags : "";
}

/// The use of a name that is written under the cursor. Each word of an item's tags stands for the item.
const extkit::Symbol* use_under_cursor(const View& view, const RootSymbols& root, Node block, Node value) {
    const auto word = static_cast<std::uint32_t>(word_under_cursor(view).data() - view.syntax().text.data());
    const std::uint32_t token = view.syntax().tokens[view.token].offset;
    const std::string tags = tags_around(block, value);
    for (const extkit::Symbol& symbol : root.all()) {
        if (symbol.declares()) continue;
        const bool is_here = symbol.offset >= token && symbol.offset <= word && symbol.offset + symbol.length > word &&
                             root.place(symbol).name() == view.parsed->source.name();
        if (is_here || (symbol.kind().matches_tags && root.key(symbol) == trim(tags))) return &symbol;
    }
    return nullptr;
}

/// Where no schema describes the block, its key tells what it is likely to name.
std::vector<Declaration> guess_declarations(const View& view, NameIndex& index, Node block, Node value) {
    std::vector<Declaration> found;
    if (block.is("item") || block.is("filling")) {
        for (const File* item : index.item_names().find(tags_around(block, value))) found.push_back({item});
    } else if (block.is("entity") || entity_type(block.items().front()) != nullptr) {
        // The value may have been pasted together, and may list several names.
        const std::string written = lower(to_utf8(word_under_cursor(view)));
        const std::string text = lower(value.text());
        for (const std::string_view name : split(text, name_separators)) {
            if (name != written && !name.ends_with("/" + written)) continue;
            const NameKind* kind =
                index.schema().name_kind(name.find('/') != std::string_view::npos ? "breed" : "entity");
            std::ranges::copy(index.names(*kind).find(name), std::back_inserter(found));
        }
    }
    return found;
}

}  // namespace

std::string_view word_under_cursor(const View& view) {
    if (view.token == Token::none) return {};
    const Token& token = view.syntax().tokens[view.token];
    const bool is_argument = token.kind == Token::Kind::argument;
    std::string_view word;
    for (const std::string_view each :
         split(is_argument ? view.syntax().argument_value(token) : view.syntax().spelling(token), name_separators)) {
        if (word.empty() || each.data() <= view.syntax().text.data() + view.cursor) word = each;
    }
    return word;
}

std::vector<const File*> files_named_by(View& view, std::span<const Node> nodes) {
    if (nodes.size() < 2 || nodes.back().kind() == Node::Kind::block || word_under_cursor(view).empty()) return {};
    NameIndex& index = view.mod.checker().names();
    const RootSymbols* root = index.root(view.root());
    const Node block = nodes[nodes.size() - 2];
    const extkit::Symbol* use = root != nullptr ? use_under_cursor(view, *root, block, nodes.back()) : nullptr;
    std::vector<const File*> files;
    for (const Declaration& each :
         use != nullptr ? index.declarations(*root, *use) : guess_declarations(view, index, block, nodes.back())) {
        if (each.symbol == nullptr) files.push_back(each.file);
    }
    // The item with the fewest further tags is the one most likely meant.
    std::ranges::stable_sort(files, {}, [](const File* file) { return std::ranges::count(file->path, '.'); });
    return files;
}

bool mentions_name(const SyntaxTree& syntax, std::uint32_t index, std::string_view name) {
    const Token& token = syntax.tokens[index];
    const bool is_argument = token.kind == Token::Kind::argument;
    if (token.length < name.size() ||
        (!is_argument && token.kind != Token::Kind::string && token.kind != Token::Kind::word))
        return false;
    return std::ranges::any_of(
        split(is_argument ? syntax.argument_value(token) : syntax.spelling(token), name_separators),
        [&](std::string_view each) { return same_name(each, name); });
}

std::vector<std::string> first_values_of(View& view, std::span<const Node> blocks) {
    const Shape* key = key_of(view, blocks);
    if (key == nullptr) return {};
    const auto is_first = [](const ValuePosition& at) {
        return at.kind != ValuePosition::Kind::key && at.index == 0 && at.after.empty();
    };
    NameIndex& index = view.mod.checker().names();
    const RootSymbols* root = index.root(view.root());
    std::vector<std::string> names;
    for (const Binding* binding : key->bindings) {
        if (root == nullptr || binding->declares || !is_first(binding->at) ||
            binding->within != Binding::Within::nothing)
            continue;
        for (const NameTable* table : index.tables_for(*root, *binding->kind)) {
            for (const std::string_view each : table->keys()) {
                const Declaration& first = table->find(each).front();
                names.push_back(
                    concat({binding->prefix, first.symbol != nullptr ? first.root->name(*first.symbol) : each,
                            binding->suffix}));
            }
        }
    }
    for (const Choice& choice : key->choices) {
        if (is_first(choice.at)) names.insert(names.end(), choice.values.begin(), choice.values.end());
    }
    if (key->variants != nullptr && key->variants->keys)
        names.insert(names.end(), key->variants->keys->names().begin(), key->variants->keys->names().end());
    return names;
}

}  // namespace extkit::ide
