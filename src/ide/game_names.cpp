#include "ide/game_names.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/rules/names.hpp"
#include "ide/keys.hpp"

namespace extkit::ide {
namespace {

constexpr std::string_view name_separators = " \t\r\n\"():";

/// The schema does not cover missions and unit lists, so there the key or the position decides.
Reference reference_of(View& view, std::span<const Node> blocks) {
    if (const SchemaKey* key = key_of(view, blocks); key != nullptr) return key->refers;
    const Node block = blocks.back();
    if (block.is("item") || block.is("filling")) return Reference::item;
    const bool names_entity = block.is("entity") || block.is("actor") || block.is("human");
    return names_entity || view.root().path.starts_with("set/multiplayer/") ? Reference::entity : Reference::none;
}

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

std::vector<const File*> items_tagged(CheckRun& run, const std::string& text) {
    const std::vector<std::string_view> tags = split(text, ". ");
    std::vector<const File*> items = run.shared<ItemNames>().find(tags);
    // The item with the fewest further tags is the one most likely meant.
    std::ranges::stable_sort(items, {}, [](const File* item) { return std::ranges::count(item->path, '.'); });
    return items;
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
    if (nodes.size() < 2 || nodes.back().kind() == Node::Kind::block) return {};
    const Reference kind = reference_of(view, nodes.first(nodes.size() - 1));
    CheckRun& run = view.mod.checker().shared();
    if (kind == Reference::item) return items_tagged(run, tags_around(nodes[nodes.size() - 2], nodes.back()));
    if (kind != Reference::entity) return {};

    // The value may have been pasted together, and may list several names.
    const std::string written = lower(to_utf8(word_under_cursor(view)));
    const std::string text = lower(nodes.back().text());
    std::vector<const File*> files;
    for (const std::string_view name : split(text, name_separators)) {
        if (name != written && !name.ends_with("/" + written)) continue;
        const File* file = name.find('/') != std::string_view::npos ? run.shared<BreedNames>().find(name)
                                                                    : run.shared<EntityNames>().find(name);
        if (file != nullptr) files.push_back(file);
    }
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
    const SchemaKey* key = key_of(view, blocks);
    if (key == nullptr) return {};
    CheckRun& run = view.mod.checker().shared();
    if (key->refers == Reference::pather) return run.shared<PatherNames>().names;
    if (key->refers == Reference::vision) return run.shared<VisionNames>().names;
    if (key->refers == Reference::obstacle) return run.shared<ObstacleNames>().names;
    std::vector<std::string> names;
    if (key->refers == Reference::entity)
        names.assign(run.shared<EntityNames>().all().begin(), run.shared<EntityNames>().all().end());
    for (const SchemaKey& variant : key->variants) names.push_back(variant.name);
    return names;
}

}  // namespace extkit::ide
