#include "ide/game_names.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ide/keys.hpp"
#include "index/name_index.hpp"

namespace extkit::ide {
namespace {

constexpr std::string_view name_separators = " \t\r\n\"():";

/// The use of a name that is written under the cursor. Of the words of one item, each stands for the item.
const Symbol* use_under_cursor(const View& view, const RootSymbols& root, Node value) {
    const std::string& name = view.parsed->source.name();
    const Symbol* nearest = nullptr;
    const std::uint32_t start = view.syntax().tokens[view.token].offset;
    const std::string_view word = word_under_cursor(view);
    const auto word_offset = static_cast<std::uint32_t>(word.data() - view.syntax().text.data());
    for (const Symbol& symbol : root.all()) {
        if (symbol.declares() || symbol.offset > std::max(view.cursor, word_offset) ||
            root.place(symbol).name() != name)
            continue;
        const bool covers = symbol.offset + symbol.length > word_offset && symbol.offset >= start;
        const bool runs_on = symbol.binding->at.kind == ValuePosition::Kind::run &&
                             start - symbol.offset < root.name(symbol).size() + 8 &&
                             root.name(symbol).find(value.text()) != std::string_view::npos;
        if ((covers || runs_on) && (nearest == nullptr || symbol.offset > nearest->offset)) nearest = &symbol;
    }
    return nearest;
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
    const Symbol* use = root != nullptr ? use_under_cursor(view, *root, nodes.back()) : nullptr;
    std::vector<const File*> files;
    for (const Declaration& each : use != nullptr ? index.declarations(*root, *use) : std::vector<Declaration>()) {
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
