#include "ide/names.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "workspace/file_kinds.hpp"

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
    return has_value ? std::string(trim(tags)) : "";
}

/// The symbols that are written under the cursor. Each word of an item's tags stands for the item.
std::vector<const extkit::Symbol*> symbols_under_cursor(const View& view, const RootSymbols& root,
                                                        std::string_view tags) {
    const std::string_view word = word_under_cursor(view);
    const auto start = static_cast<std::uint32_t>(word.data() - view.syntax().text.data());
    const std::uint32_t at = std::clamp(view.cursor, start, start + static_cast<std::uint32_t>(word.size()) - 1);
    const std::string lowered = lower(to_utf8(word));
    std::vector<const extkit::Symbol*> whole;
    std::vector<const extkit::Symbol*> pasted;
    for (const extkit::Symbol& symbol : root.all()) {
        if (symbol.kind().is_internal) continue;
        const bool is_here = symbol.offset >= view.syntax().tokens[view.token].offset && symbol.offset <= at &&
                             symbol.offset + symbol.length > at &&
                             root.place(symbol).name() == view.parsed->source.name();
        if ((is_here && symbol.is_exact) || (symbol.kind().matches_tags && root.key(symbol) == tags)) {
            whole.push_back(&symbol);
        } else if (is_here && lower(root.name(symbol)).find(lowered) != std::string::npos) {
            pasted.push_back(&symbol);
        }
    }
    return whole.empty() ? pasted : whole;
}

/// Where no schema describes the block, its key tells what it is likely to name.
std::vector<GameName> guessed_names(const View& view, NameIndex& index, Node block, Node value) {
    std::vector<GameName> found;
    if (block.is("item") || block.is("filling")) {
        const std::string tags = tags_around(block, value);
        GameName& name = found.emplace_back(GameName{index.schema().name_kind("item"), tags, tags});
        for (const File* item : index.item_names().find(tags)) name.declarations.push_back({item});
    } else if (block.is("entity") || entity_type(block.items().front()) != nullptr) {
        // The value may have been pasted together, and may list several names.
        const std::string written = lower(to_utf8(word_under_cursor(view)));
        const std::string text = lower(value.text());
        for (const std::string_view key : split(text, name_separators)) {
            if (key != written && !key.ends_with("/" + written)) continue;
            const NameKind* kind =
                index.schema().name_kind(key.find('/') != std::string_view::npos ? "breed" : "entity");
            const std::span<const Declaration> known = index.names(*kind).find(key);
            found.push_back({kind, std::string(key), std::string(key), {known.begin(), known.end()}});
        }
    }
    std::erase_if(found, [](const GameName& name) { return name.declarations.empty(); });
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

std::vector<GameName> names_under_cursor(View& view, std::span<const Node> nodes) {
    if (word_under_cursor(view).empty()) return {};
    const bool is_value = nodes.size() > 1 && nodes.back().kind() != Node::Kind::block;
    const std::string tags = is_value ? tags_around(nodes[nodes.size() - 2], nodes.back()) : "";
    NameIndex& index = view.mod.checker().names();
    std::vector<GameName> found;
    if (const RootSymbols* root = index.root(view.root())) {
        for (const extkit::Symbol* symbol : symbols_under_cursor(view, *root, tags)) {
            const auto is_same = [&](const GameName& each) {
                return each.kind == &symbol->kind() && each.key == root->key(*symbol);
            };
            if (std::ranges::any_of(found, is_same)) continue;
            GameName& name = found.emplace_back(GameName{&symbol->kind(), std::string(root->key(*symbol)),
                                                         std::string(root->name(*symbol)),
                                                         index.declarations(*root, *symbol), symbol});
            if (name.declarations.empty() && symbol->declares())
                name.declarations.push_back({root->file, root, symbol});
        }
    }
    if (found.empty() && is_value) found = guessed_names(view, index, nodes[nodes.size() - 2], nodes.back());
    for (GameName& name : found) {
        // The item with the fewest further tags is the one most likely meant.
        if (name.kind->matches_tags)
            std::ranges::stable_sort(name.declarations, {},
                                     [](const Declaration& each) { return std::ranges::count(each.file->path, '.'); });
    }
    std::ranges::stable_sort(
        found, {}, [](const GameName& name) { return std::pair(name.declarations.empty(), name.kind->paths.empty()); });
    return found;
}

std::optional<GameName> name_of_file(View& view) {
    for (const NameKind& kind : view.mod.checker().names().schema().name_kinds()) {
        if (kind.matches_tags && !is_item_file(view.file.path)) continue;
        for (const PathPattern& pattern : kind.paths) {
            if (const auto name = pattern.is_absolute() ? pattern.name_in(view.file.path) : std::nullopt)
                return GameName{&kind, std::string(*name), std::string(*name), {Declaration{&view.file}}};
        }
    }
    return std::nullopt;
}

const File* file_at_path(const GameName& name) {
    const bool is_relative = name.kind->is_path() && !name.kind->paths.front().is_absolute();
    return is_relative && !name.declarations.empty() ? name.declarations.front().file : nullptr;
}

std::vector<Mention> mentions_of_name(View& view, const GameName& name) {
    Checker& checker = view.mod.checker();
    if (const File* file = file_at_path(name)) return mentions_of_file(checker, *file);
    if (name.kind->scope == NameKind::Scope::game) return mentions_of(checker, *name.kind, name.key);

    // A declaration in a shared file is one of every root that includes the file.
    std::vector<const File*> holders;
    for (const Declaration& each : name.declarations) {
        if (const File* holder = view.locator.file_named(each.place().name())) holders.push_back(holder);
    }
    std::unordered_set<const File*> declaring = checker.index().reaching(holders);
    NameIndex& index = checker.names();
    const auto scope = [&](const File& file) {
        const RootSymbols* root = index.root(file);
        return root != nullptr ? index.scope_of(*root).roots : std::vector<const RootSymbols*>();
    };
    const std::vector<const RootSymbols*> near_by = scope(view.root());
    const auto sees_it = [&](const File& root) {
        return std::ranges::count(near_by, &root, &RootSymbols::file) > 0 ||
               std::ranges::any_of(scope(root),
                                   [&](const RootSymbols* each) { return declaring.contains(each->file); });
    };
    return mentions_of(checker, *name.kind, name.key, sees_it);
}

std::vector<const RootSymbols*> own_roots_declaring(Mod& mod, const NameKind& kind) {
    NameIndex& index = mod.checker().names();
    std::vector<const File*> files;
    for (const FileKind* each : kind.declared_in) {
        for (const File* file : index.files_of(*each)) {
            if (mod.is_own(*file) && index.includes().includers(file).empty()) files.push_back(file);
        }
    }
    std::vector<const RootSymbols*> roots = index.roots(files);
    std::erase(roots, nullptr);
    return roots;
}

}  // namespace extkit::ide
