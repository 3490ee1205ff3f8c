#include "ide/keys.hpp"

#include <utility>

#include "ide/choices.hpp"
#include "ide/markdown.hpp"
#include "schema/lookup.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit::ide {
namespace {

/// The shapes of the top level. That of a template takes an entity's keys and our own.
std::vector<const Shape*> top_shapes(View& view) {
    view.document();
    const Schema& schema = view.mod.checker().shared().schema();
    const FileKind* kind = schema.kind_of_file(view.root().path);
    // A fragment that nothing includes is most often a part of an entity.
    if (kind == nullptr || !kind->shape->has_keys())
        kind = is_fragment_file(view.root().path) ? schema.file_kind("template") : nullptr;
    if (kind == nullptr) return {};
    std::vector<const Shape*> shapes = {kind->shape};
    if (kind->also != nullptr) shapes.push_back(kind->also);
    return shapes;
}

/// The shapes that have the keys of the innermost block.
std::vector<const Shape*> holders_of(View& view, std::span<const Node> blocks) {
    std::vector<const Shape*> holders = top_shapes(view);
    for (const Node block : blocks) {
        std::vector<const Shape*> inner;
        for (const Shape* holder : holders) {
            const Shape* key = match_key(*holder, block).shape();
            if (key != nullptr) inner.push_back(inner_shape(*key, block) != nullptr ? inner_shape(*key, block) : key);
        }
        holders = std::move(inner);
    }
    return holders;
}

std::string description(const Shape& key) {
    const std::string unit = key.unit.empty() ? "" : "Unit: " + plain_text(key.unit);
    return plain_text(key.about) + (key.about.empty() || unit.empty() ? "" : "\n\n") + unit;
}

void add_keys(View& view, const Shape& table, bool is_quoted, std::vector<KeyChoice>& choices) {
    const std::string& after = table.unknown.after;
    for (const Shape* key : table.keys ? table.keys->all() : std::vector<const Shape*>()) {
        if (!key->is_of_other_game)
            choices.push_back({key->name, key->takes ? usage_of(*key) : key->unit, description(*key),
                               is_quoted || !after.empty(), after});
    }
    if (table.any_key == nullptr) return;
    for (const Binding* binding : table.any_key->bindings) {
        if (binding->declares || binding->at.kind != ValuePosition::Kind::key) continue;
        for (ValueChoice& name : names_for(view, *binding))
            choices.push_back({std::move(name.text), std::move(name.kind), "", !name.is_bare});
    }
}

}  // namespace

const Shape* key_of(View& view, std::span<const Node> blocks) {
    if (blocks.empty()) return nullptr;
    for (const Shape* holder : holders_of(view, blocks.first(blocks.size() - 1))) {
        if (const Shape* key = match_key(*holder, blocks.back()).shape()) return key;
    }
    return nullptr;
}

std::string describe_key(View& view, std::span<const Node> blocks) {
    const Shape* key = key_of(view, blocks);
    if (key == nullptr) return {};
    const Node value = variant_value(*key, blocks.back());
    const Shape* variant = value ? match_key(*key->variants, value).shape() : nullptr;
    std::string text = description(variant != nullptr && !variant->about.empty() ? *variant : *key);
    // Such rows as `Forth` are explained by their table.
    if (const Shape* table = text.empty() ? key_of(view, blocks.first(blocks.size() - 1)) : nullptr;
        table != nullptr && !table->about.empty()) {
        return inline_code(table->name) + ": " + description(*table);
    }
    return text.empty() ? text : inline_code(key->takes ? usage_of(*key) : key->name) + ": " + text;
}

std::vector<KeyChoice> keys_within(View& view, std::span<const Node> blocks, bool is_in_quotes) {
    std::vector<KeyChoice> choices;
    for (const Shape* holder : holders_of(view, blocks)) {
        if (holder->quoted == nullptr || !is_in_quotes) add_keys(view, *holder, false, choices);
        if (holder->quoted != nullptr) add_keys(view, *holder->quoted, true, choices);
    }
    return choices;
}

}  // namespace extkit::ide
