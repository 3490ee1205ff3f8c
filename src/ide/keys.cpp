#include "ide/keys.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "check/rules/known_keys.hpp"
#include "ide/markdown.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit::ide {
namespace {

/// The shape of the outer block, in a file that has one.
std::string_view outer_shape(std::string_view path) {
    if (is_item_file(path)) return "item";
    if (path.starts_with("set/breed/") && extension_of(path) == "set") return "breed";
    return extension_of(path) == "def" ? "entity" : "";
}

const Schema& schema_of(View& view) {
    view.document();
    return view.mod.checker().shared().shared<GameSchema>();
}

const SchemaKey* variant_or_itself(const SchemaKey& key, Node block) {
    const SchemaKey* variant = Schema::find_variant(key, block.value(0).text());
    return variant != nullptr && (!variant->keys.empty() || !variant->like.empty()) ? variant : &key;
}

/// Returns the schema entries that declare the keys of the innermost block. The top level of a template takes an
/// entity's keys and our own.
std::vector<const SchemaKey*> holders_of(View& view, std::span<const Node> blocks) {
    const Schema& schema = schema_of(view);
    std::vector<const SchemaKey*> holders;
    if (view.root().path == "extkit.ext") {
        holders = {schema.shape("settings")};
    } else if (const std::string_view shape = outer_shape(view.root().path); shape.empty()) {
        holders = {schema.shape("entity"), schema.shape("own")};
    } else if (!blocks.empty()) {
        holders = {schema.shape(shape)};
        blocks = blocks.subspan(1);
    }
    std::erase(holders, nullptr);
    for (const Node block : blocks) {
        std::vector<const SchemaKey*> inner;
        for (const SchemaKey* holder : holders) {
            if (const SchemaKey* key = schema.find(*holder, block.key()))
                inner.push_back(variant_or_itself(*key, block));
        }
        holders = std::move(inner);
    }
    return holders;
}

std::string description(const SchemaKey& key) {
    const std::string unit = key.unit.empty() ? "" : "Unit: " + plain_text(key.unit);
    return plain_text(key.about) + (key.about.empty() || unit.empty() ? "" : "\n\n") + unit;
}

}  // namespace

const SchemaKey* key_of(View& view, std::span<const Node> blocks) {
    if (blocks.empty()) return nullptr;
    for (const SchemaKey* holder : holders_of(view, blocks.first(blocks.size() - 1))) {
        if (const SchemaKey* key = schema_of(view).find(*holder, blocks.back().key())) return key;
    }
    return nullptr;
}

std::string describe_key(View& view, std::span<const Node> blocks) {
    const SchemaKey* key = key_of(view, blocks);
    if (key == nullptr) return {};
    const SchemaKey* variant = Schema::find_variant(*key, blocks.back().value(0).text());
    std::string text = description(variant != nullptr && !variant->about.empty() ? *variant : *key);
    // Such rows as `Forth` are explained by their table.
    if (const SchemaKey* table = text.empty() ? key_of(view, blocks.first(blocks.size() - 1)) : nullptr;
        table != nullptr && !table->about.empty()) {
        return inline_code(table->name) + ": " + description(*table);
    }
    return text.empty() ? text : inline_code(key->takes ? usage_of(*key) : key->name) + ": " + text;
}

std::vector<KeyChoice> keys_within(View& view, std::span<const Node> blocks) {
    // Nothing is known of the top level of other files, such as missions.
    if (blocks.empty() && !is_fragment_file(view.root().path)) return {};
    std::vector<KeyChoice> choices;
    for (const SchemaKey* holder : holders_of(view, blocks)) {
        for (const SchemaKey* key : schema_of(view).keys_of(*holder))
            choices.push_back({key->name, key->takes ? usage_of(*key) : key->unit, description(*key)});
    }
    return choices;
}

}  // namespace extkit::ide
