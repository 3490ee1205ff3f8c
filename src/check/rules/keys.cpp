// Holds entities, breeds and items against the schema.

#include <array>

#include <fmt/format.h>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/typo.hpp"
#include "check/rules/known_keys.hpp"
#include "check/rules/references.hpp"
#include "check/rules/topics.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"
#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

constexpr std::array<std::string_view, 5> entity_types = {"entity", "game_entity", "actor", "human", "fx"};

/// A user's shapes can be like each other without end.
constexpr int deepest_checked = 16;

bool is_entity_type(Node word) {
    return word.kind() == Node::Kind::word &&
           std::ranges::any_of(entity_types, [&](std::string_view type) { return word.is(type); });
}

std::vector<std::string_view> names_of(const std::vector<const SchemaKey*>& keys) {
    std::vector<std::string_view> names;
    names.reserve(keys.size());
    for (const SchemaKey* key : keys) names.push_back(key->name);
    return names;
}

class KeyChecker {
public:
    explicit KeyChecker(CheckContext& context)
        : context_(context),
          reader_(context.reader),
          schema_(context.run.shared<GameSchema>()),
          base_game_keys_(context.run, context.document()) {}

    void check_shape(Node parent, std::string_view shape) { check_keys(parent, *schema_.shape(shape), 0); }

    void check_entity(Node entity, bool is_definition) {
        // The last type word wins, so that a template can override the one that opens the `.def`.
        Node type;
        for (const Node item : entity.items()) {
            if (is_entity_type(item)) type = item;
        }
        if (is_definition) check_bare_words(entity);
        is_loose_ = !is_definition && !type && context_.is_fragment;
        if (is_definition && !context_.incomplete && (type.is("entity") || type.is("game_entity"))) plain_type_ = type;
        if (!type.is("fx")) check_shape(entity, "entity");
    }

private:
    void check_bare_words(Node entity) {
        for (const Node item : entity.items()) {
            if (item.kind() != Node::Kind::word || is_entity_type(item) || Reader::has_error(entity)) continue;
            raise(reader_, entity_rule("unknown-entity-type"), item,
                  Message("`{}` is not a type of entity", item.text()))
                .help(item == entity.items().front() ? "write " + listed(entity_types)
                                                     : "if it is a comment, start it with `;`")
                .suggest(entity_types);
            return;
        }
    }

    void check_keys(Node parent, const SchemaKey& shape, int depth) {
        for (const Node block : parent.blocks()) {
            const SchemaKey* key = schema_.find(shape, block.key());
            if (key == nullptr) {
                if (shape.closed) report_unknown(parent, block, shape, depth);
                if (shape.spelling_matters) report_typo(block, shape);
                continue;
            }
            if (key->actors_only && plain_type_) report_actor_key(block);
            if (key->takes && !check_values(block, *key)) continue;
            if (key->refers != Reference::none) check_reference(context_, key->refers, block);
            if (!key->variants.empty()) key = variant_of(block, *key);
            const bool has_keys = key != nullptr && (!key->keys.empty() || !key->like.empty());
            if (!has_keys || block.is("animation") || block.is("fsm")) continue;
            if (depth < deepest_checked) {
                check_keys(block, *key, depth + 1);
            } else {
                context_.run.skip("the deepest keys of " + code(context_.path),
                                  "they nest more than " + std::to_string(deepest_checked) + " deep");
            }
        }
    }

    /// Whether Gates of Hell knows a top-level key, or a key or variant of one, that the game being checked does not.
    bool is_of_other_game(std::string_view top, const auto& knows) {
        if (context_.run.game() != Game::as2) return false;
        const Schema& either = context_.run.shared<EitherSchema>();
        const SchemaKey* holder = top.empty() ? either.shape("entity") : either.find(*either.shape("entity"), top);
        return holder != nullptr && knows(either, *holder);
    }

    void report_unknown(Node parent, Node block, const SchemaKey& shape, int depth) {
        const std::string_view name = block.key();
        // `{#key` has lost its key, and `single-hash` tells of that.
        if (Reader::has_error(block) || has_tag(block)) return;
        const std::vector<std::string_view> known = names_of(schema_.keys_of(shape));
        // What nothing includes may be the inside of any block, so there only a near miss tells of a mistake.
        if (is_loose_ && depth == 0) {
            if (schema_.find(*schema_.shape("own"), name) != nullptr) return;
            report_typo(block, *schema_.shape("own"));
            if (name.size() < 5 || closest(name, known).empty()) return;
        }
        if (base_game_keys_.knows(block)) return;
        const auto knows = [&](const Schema& schema, const SchemaKey& holder) {
            return schema.find(holder, name) != nullptr;
        };
        if (is_of_other_game(depth == 0 ? "" : parent.key(), knows)) {
            raise(reader_, entity_rule("other-game-key"), block,
                  Message("`{}` is a key of Gates of Hell, not of Assault Squad 2", name));
            return;
        }
        Rule rule = value_rule("unknown-key");
        rule.effect = shape.closed.value_or(Effect::fatal);
        const std::string place = depth == 0 ? "an entity" : code(parent.key());
        raise(reader_, rule, block,
              name.empty() ? Message("this block has no key") : Message("{} has no key `{}`", place, name))
            .suggest(known);
    }

    static bool has_tag(Node block) { return detail::spelling_of(block).size() > 2; }

    void report_typo(Node block, const SchemaKey& shape) {
        for (const SchemaKey* key : schema_.keys_of(shape)) {
            if (is_typo_of(block.key(), key->name)) return report_misspelt_key(context_, block, key->name);
        }
    }

    void report_actor_key(Node block) {
        raise(reader_, entity_rule("actor-key"), block,
              Message("only an actor takes `{}`, and this is `{}`", block.key(), plain_type_.text()))
            .note(plain_type_, "the type is set here");
        plain_type_ = {};
    }

    const SchemaKey* variant_of(Node block, const SchemaKey& key) {
        const Node value = block.value(0);
        if (!value) return &key;
        const std::string name = value.text();
        if (const SchemaKey* variant = Schema::find_variant(key, name))
            return variant->keys.empty() && variant->like.empty() ? &key : variant;
        if (Reader::has_error(block) || name.find('%') != std::string::npos || base_game_keys_.knows(block))
            return nullptr;

        if (is_of_other_game(key.name, [&](const Schema&, const SchemaKey& holder) {
                return Schema::find_variant(holder, name) != nullptr;
            })) {
            raise(reader_, entity_rule("other-game-key"), value,
                  Message("the {} `{}` is one of Gates of Hell, not of Assault Squad 2", key.name, name));
            return nullptr;
        }
        std::vector<std::string_view> known;
        known.reserve(key.variants.size());
        for (const SchemaKey& variant : key.variants) known.push_back(variant.name);
        const Rule& rule = block.is("brain")      ? entity_rule("unknown-brain-type")
                           : block.is("extender") ? entity_rule("unknown-extender")
                                                  : value_rule("unknown-key");
        raise(reader_, rule, value, Message("there is no {} `{}`", key.name, name)).suggest(known);
        return nullptr;
    }

    bool check_values(Node block, const SchemaKey& key) {
        using Value = SchemaKey::Value;
        const std::vector<Value>& wanted = *key.takes;
        const auto least = static_cast<std::size_t>(std::ranges::count(wanted, false, &Value::optional));
        const std::size_t most =
            !wanted.empty() && wanted.back().repeats ? static_cast<std::size_t>(-1) : wanted.size();
        const std::size_t found = block.values().size();
        if (found < least || found > most) return reader_.count(block, least, most, usage_of(key), Severity::warning);

        std::size_t index = 0;
        for (const Node value : block.values()) {
            const Value::Kind kind = wanted[std::min(index++, wanted.size() - 1)].kind;
            if (kind == Value::Kind::number && !reader_.number(value)) return false;
            if (kind == Value::Kind::integer && !reader_.integer(value)) return false;
        }
        return true;
    }

    CheckContext& context_;
    Reader& reader_;
    const Schema& schema_;
    BaseGameKeys base_game_keys_;
    Node plain_type_;  ///< The word that makes this entity no actor, until that has been reported.
    bool is_loose_ = false;
};

void check_nothing_follows(CheckContext& context, Node outer) {
    for (const Node block : context.document().root().blocks()) {
        if (block == outer || Reader::has_error(context.document().root()) || Reader::has_error(outer)) continue;
        raise(context.reader, entity_rule("outside-block"), block,
              "this stands after the end of the file's outer block")
            .note(outer, "that block opens here");
        return;
    }
}

}  // namespace

void check_keys(CheckContext& context) {
    const Node outer = context.document().root().blocks().front();
    const std::string_view extension = extension_of(context.path);
    const bool is_breed =
        extension == "set" &&
        (outer.is("breed") || (context.path.starts_with("set/breed/") && is_typo_of(outer.key(), "breed")));
    if (is_item_file(context.path)) {
        if (outer.is("from")) check_reference(context, Reference::item, outer);
        if (!outer.is("from") && is_typo_of(outer.key(), "from")) report_misspelt_key(context, outer, "from");
        KeyChecker(context).check_shape(outer, "item");
    } else if (extension == "def" || extension == "ext") {
        KeyChecker(context).check_entity(entity_block(context.document(), context.path), extension == "def");
    } else if (is_breed) {
        if (!outer.is("breed")) report_misspelt_key(context, outer, "breed");
        KeyChecker(context).check_shape(outer, "breed");
    }
    if (extension == "def" || is_breed) check_nothing_follows(context, outer);
}

}  // namespace extkit
