#include "schema/schema.hpp"

#include <array>

#include "base/built_in_data.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/project.hpp"
#include "document/reporting.hpp"

namespace extkit {
namespace {

constexpr std::int64_t newest_version = 1;
/// Keys are read and walked by recursion, and shapes may be like each other.
constexpr int deepest_key = 16;

constexpr std::array<std::string_view, 12> properties = {"Key",   "Keys",   "Variant", "Variants", "About",    "Unit",
                                                         "Takes", "Refers", "Actor",   "Closed",   "Spelling", "Like"};
constexpr std::array<std::string_view, 8> reference_names = {"none",   "file",   "item",     "entity",
                                                             "pather", "vision", "obstacle", "perks"};
constexpr std::array<std::string_view, 3> kind_names = {"number", "integer", "name"};
constexpr std::array<std::string_view, 3> effect_names = {"silent", "logged", "fatal"};

const SchemaKey* named(const std::vector<SchemaKey>& keys, std::string_view name) {
    const auto found = std::ranges::find_if(keys, [&](const SchemaKey& key) { return same_name(key.name, name); });
    return found != keys.end() ? &*found : nullptr;
}

char32_t fingerprint_of(std::string_view name) {
    const auto byte = [&](std::size_t at) { return char32_t{static_cast<unsigned char>(lower(name[at]))}; };
    return name.empty() ? 0 : static_cast<char32_t>(name.size()) << 16U | byte(0) << 8U | byte(name.size() - 1);
}

SchemaKey& entry_for(std::vector<SchemaKey>& keys, std::string name) {
    const SchemaKey* known = named(keys, name);
    return known != nullptr ? keys[static_cast<std::size_t>(known - keys.data())]
                            : keys.emplace_back(SchemaKey{.name = std::move(name)});
}

template <typename Enum>
Enum one_of(Reader& reader, Node at, std::string_view word, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, lower(word));
    if (found != names.end()) return static_cast<Enum>(found - names.begin());
    raise(reader, project_rule("bad-settings"), at, Message("`{}` means nothing here", word))
        .help("expected " + listed(names));
    return {};
}

std::vector<SchemaKey::Value> read_values(Reader& reader, Node takes) {
    std::vector<SchemaKey::Value> values;
    for (const Node value : takes.values()) {
        const std::string text = value.text();
        for (const std::string_view word : split(text, " ")) {
            const auto kind =
                one_of<SchemaKey::Value::Kind>(reader, value, word.substr(0, word.find_first_of("?*+")), kind_names);
            values.push_back(
                {kind, word.ends_with('?') || word.ends_with('*'), word.ends_with('*') || word.ends_with('+')});
        }
    }
    return values;
}

void read_key(Reader& reader, Node block, SchemaKey& key, int depth) {
    if (depth > deepest_key) {
        raise(reader, project_rule("bad-settings"), block, "keys nest too deeply here");
        return;
    }
    for (const Node property : block.blocks()) {
        const Node value = property.value(0);
        auto& children = property.is("Key") || property.is("Keys") ? key.keys : key.variants;
        if (property.is("Key") || property.is("Variant")) {
            if (reader.count(property, 1, 1, "{Key \"name\" ...}"))
                read_key(reader, property, entry_for(children, value.text()), depth + 1);
        } else if (property.is("Keys") || property.is("Variants")) {
            for (const Node name : property.values()) entry_for(children, name.text());
        } else if (property.is("About") || property.is("Unit")) {
            (property.is("About") ? key.about : key.unit) = value.text();
        } else if (property.is("Takes")) {
            key.takes = read_values(reader, property);
        } else if (property.is("Refers")) {
            key.refers = one_of<Reference>(reader, property, value.text(), reference_names);
        } else if (property.is("Actor")) {
            key.actors_only = true;
        } else if (property.is("Spelling")) {
            key.spelling_matters = true;
        } else if (property.is("Closed")) {
            key.closed = value ? one_of<Effect>(reader, value, value.text(), effect_names) : Effect::fatal;
        } else if (property.is("Like")) {
            key.like = lower(value.text());
        } else {
            reader.unknown_key(property, properties);
        }
    }
    while (key.key_fingerprints.size() < key.keys.size())
        key.key_fingerprints += fingerprint_of(key.keys[key.key_fingerprints.size()].name);
}

Schema read_built_in(bool with_goh) {
    return Schema(std::array{read_text(std::string(built_in_text("common"))),
                             with_goh ? read_text(std::string(built_in_text("goh"))) : Document(),
                             read_text(std::string(built_in_text("own")))});
}

/// Read once, since an editor starts a new check after many an edit.
const Schema& built_in(bool with_goh) {
    if (with_goh) {
        static const Schema both = read_built_in(true);
        return both;
    }
    static const Schema common = read_built_in(false);
    return common;
}

}  // namespace

Schema::Schema(std::optional<Game> game, std::span<const Document> extra) : Schema(built_in(game != Game::as2)) {
    for (const Document& document : extra) add(document);
}

Schema::Schema(std::span<const Document> documents) {
    for (const Document& document : documents) add(document);
}

void Schema::add(const Document& document) {
    Reader reader(document);
    for (const Node schema : document.root().blocks()) {
        if (!schema.is("Schema")) {
            reader.unknown_key(schema, std::array<std::string_view, 1>{"Schema"});
        } else if (reader.integer(schema["Version"].value(0)).value_or(newest_version) > newest_version) {
            raise(reader, project_rule("bad-settings"), schema["Version"],
                  "this schema is for a later release of extkit")
                .help("update extkit");
        } else {
            for (const Node shape : schema.blocks()) {
                if (shape.is("Shape")) read_key(reader, shape, shapes_[lower(shape.value(0).text())], 0);
                if (!shape.is("Shape") && !shape.is("Version"))
                    reader.unknown_key(shape, std::array<std::string_view, 2>{"Version", "Shape"});
            }
        }
    }
    std::ranges::move(reader.finish(0).findings, std::back_inserter(findings_));
}

const SchemaKey* Schema::shape(std::string_view name) const {
    const auto found = name.empty() ? shapes_.end() : shapes_.find(name);
    return found != shapes_.end() ? &found->second : nullptr;
}

const SchemaKey* Schema::find(const SchemaKey& parent, std::string_view key) const {
    const char32_t fingerprint = fingerprint_of(key);
    const SchemaKey* holder = &parent;
    for (int depth = 0; holder != nullptr && depth < deepest_key; ++depth, holder = shape(holder->like)) {
        const std::u32string& fingerprints = holder->key_fingerprints;
        for (auto at = fingerprints.find(fingerprint); at != std::u32string::npos;
             at = fingerprints.find(fingerprint, at + 1)) {
            if (same_name(holder->keys[at].name, key)) return &holder->keys[at];
        }
    }
    return nullptr;
}

const SchemaKey* Schema::find_variant(const SchemaKey& key, std::string_view name) {
    return named(key.variants, name);
}

std::vector<const SchemaKey*> Schema::keys_of(const SchemaKey& parent) const {
    std::vector<const SchemaKey*> keys;
    const SchemaKey* holder = &parent;
    for (int depth = 0; holder != nullptr && depth < deepest_key; ++depth, holder = shape(holder->like)) {
        for (const SchemaKey& key : holder->keys) {
            if (depth == 0 || (find(parent, key.name) == &key && std::ranges::count(keys, &key) == 0))
                keys.push_back(&key);
        }
    }
    return keys;
}

std::string usage_of(const SchemaKey& key) {
    std::string usage = "{" + key.name;
    for (const SchemaKey::Value& value : key.takes.value_or(std::vector<SchemaKey::Value>())) {
        const std::string word =
            std::string(kind_names[static_cast<std::size_t>(value.kind)]) + (value.repeats ? "..." : "");
        usage += value.optional ? " [" + word + "]" : " " + word;
    }
    return usage + "}";
}

}  // namespace extkit
