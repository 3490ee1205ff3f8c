#include "schema/read_schema.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "base/text.hpp"
#include "diagnostics/rules/project.hpp"
#include "document/reporting.hpp"
#include "schema/properties.hpp"

namespace extkit {
namespace {

constexpr std::int64_t newest_schema_version = 2;
/// Keys are read by recursion. Deeper blocks are described by shapes that are like each other.
constexpr int deepest_written_key = 16;

constexpr std::array<std::string_view, 25> shape_properties = {
    "Key",   "Keys",   "AnyKey",   "Quoted", "Variant",  "Variants", "FirstValue", "Skip",  "About",
    "Unit",  "Takes",  "OneOf",    "Blocks", "Requires", "Declares", "Refers",     "Check", "Type",
    "Actor", "Closed", "Spelling", "Open",   "Like",     "Is",       "Case"};

class SchemaReader {
public:
    /// A block for the game that is not being checked adds keys, and changes none that are there.
    enum class Standing : std::uint8_t { applies, other_game, either_game };

    SchemaReader(SchemaDraft& draft, Reader& reader, Node schema, Standing standing, bool is_users)
        : draft_(draft),
          reader_(reader),
          is_first_version_(schema["Version"].value(0).integer().value_or(1) < 2),
          properties_(draft, reader, is_first_version_),
          standing_(standing),
          is_users_(is_users) {}

    void read(Node schema) {
        for (const Node block : schema.blocks()) {
            const std::string name = block.value(0).text();
            if (block.is("Shape")) {
                const bool is_new = !draft_.is_described(name);
                read_shape(block, draft_.named_shape(name, properties_.mention(block.value(0)), true), is_new, 0);
            } else if (block.is("Name")) {
                if (standing_ == Standing::applies || !draft_.is_name_described(name))
                    properties_.read_name_kind(block);
            } else if (block.is("File")) {
                read_file_kind(block);
            } else if (!block.is("Version") && !block.is("Game")) {
                reader_.unknown_key(block, std::array<std::string_view, 5>{"Version", "Game", "File", "Shape", "Name"});
            }
        }
    }

private:
    void read_file_kind(Node block) {
        FileKind& kind = draft_.file_kind(properties_.text(block));
        const bool is_new = kind.shape == nullptr;
        Shape& shape = draft_.part(kind.shape, kind.name);
        for (const Node property : block.blocks()) {
            if (!read_file_property(property, kind,
                                    standing_ == Standing::applies || (is_new && standing_ == Standing::either_game)))
                read_property(property, shape, is_new, 0);
        }
    }

    /// False if the property is none of a file's own.
    bool read_file_property(Node property, FileKind& described, bool applies) {
        FileKind ignored;
        FileKind& kind = applies ? described : ignored;
        if (property.is("Path") || property.is("With")) {
            for (const Node path : property.values())
                (property.is("Path") ? kind.paths : kind.companions).emplace_back(path.text());
        } else if (property.is("Also")) {
            kind.also = &draft_.named_shape(properties_.text(property), properties_.mention(property.value(0)), false);
        } else if (property.is("Reader")) {
            kind.reader = properties_.text(property);
        } else if (property.is("Single")) {
            kind.is_single_block = true;
        } else if (property.is("Part")) {
            kind.is_part = true;
        } else if (property.is("Unloaded")) {
            kind.is_unloaded = true;
        } else if (property.is("MindsPlaceholders")) {
            kind.minds_placeholders = true;
        } else {
            return false;
        }
        return true;
    }

    void read_shape(Node block, Shape& shape, bool is_new, int depth) {
        if (depth > deepest_written_key) {
            raise(reader_, project_rule("bad-settings"), block, "keys nest too deeply here");
            return;
        }
        for (const Node property : block.blocks()) read_property(property, shape, is_new, depth);
    }

    /// `{Key "a" ...}` describes one key, and `{Keys "a" "b" ...}` several in the same way.
    void read_keys(Node block, Shape& parent, bool parent_is_new, int depth) {
        if ((block.is("Key") || block.is("Variant")) && !reader_.count(block, 1, 1, "{Key \"name\" ...}")) return;
        // What several keys share is read once, or nesting them would multiply the work.
        const Shape* shared = nullptr;
        if (block.value(1) && !block.blocks().empty()) read_shape(block, draft_.part(shared), true, depth + 1);
        for (const Node name : block.values()) {
            const auto [key, is_new] = draft_.key(parent, name.text());
            if (is_new) {
                key.is_users = is_users_;
                key.is_of_other_game = standing_ == Standing::other_game && !parent_is_new;
            }
            if (shared == nullptr) {
                read_shape(block, key, is_new, depth + 1);
            } else if (is_new || standing_ == Standing::applies) {
                draft_.inherit(key, *shared, true);
                key.actors_only = key.actors_only || shared->actors_only;
            }
        }
    }

    Shape& variants_of(Shape& shape) {
        const bool is_new = shape.variants == nullptr;
        Shape& variants = draft_.part(shape.variants, shape.name);
        if (is_new) variants.unknown = {.mode = KeyPolicy::Mode::closed};
        return variants;
    }

    void read_property(Node property, Shape& shape, bool is_new, int depth) {
        if (property.is("Key") || property.is("Keys")) {
            read_keys(property, shape, is_new, depth);
        } else if (property.is("Variant") || property.is("Variants")) {
            read_keys(property, variants_of(shape), is_new, depth);
        } else if (property.is("FirstValue")) {
            read_shape(property, variants_of(shape), is_new, depth + 1);
        } else if (property.is("AnyKey") || property.is("Quoted")) {
            const Shape*& part = property.is("AnyKey") ? shape.any_key : shape.quoted;
            const bool part_is_new = part == nullptr;
            if (!part_is_new || is_new || standing_ == Standing::applies)
                read_shape(property, draft_.part(part, shape.name), part_is_new, depth + 1);
        } else if (is_new || standing_ == Standing::applies) {
            read_own_property(property, shape);
        }
    }

    void read_own_property(Node property, Shape& shape) {
        if (property.is("About") || property.is("Unit")) {
            (property.is("About") ? shape.about : shape.unit) = property.value(0).text();
        } else if (property.is("Takes")) {
            shape.takes = properties_.value_types(property);
        } else if (property.is("OneOf")) {
            add_choice(shape, properties_.choice(property));
        } else if (property.is("Blocks")) {
            shape.blocks_only = properties_.rule_choice(property);
        } else if (property.is("Requires")) {
            shape.required.push_back({PropertyReader::texts(property), properties_.rule_choice(property)});
        } else if (property.is("Declares") || property.is("Refers")) {
            read_binding(property, shape);
        } else if (property.is("Check")) {
            shape.checks.push_back(properties_.block_check(property));
        } else if (property.is("Type")) {
            shape.types.push_back({lower(properties_.text(property)), static_cast<bool>(property["Actor"]),
                                   static_cast<bool>(property["Unchecked"])});
        } else if (property.is("Actor") || property.is("Case")) {
            (property.is("Actor") ? shape.actors_only : shape.case_matters) = true;
        } else if (property.is("Skip")) {
            shape.skipped_words = PropertyReader::texts(property);
        } else if (property.is("Closed") || property.is("Spelling") || property.is("Open")) {
            shape.unknown = properties_.key_policy(property, shape.unknown);
        } else if (property.is("Like") || property.is("Is")) {
            for (const Node name : property.values())
                draft_.inherit(shape, draft_.named_shape(name.text(), properties_.mention(name), false),
                               property.is("Is"));
        } else {
            reader_.unknown_key(property, shape_properties);
        }
    }

    /// A second enumeration at one position adds to the first.
    static void add_choice(Shape& shape, Choice choice) {
        const auto position = [](const Choice& each) { return std::tie(each.at.kind, each.at.index, each.at.after); };
        for (Choice& known : shape.choices) {
            if (position(known) != position(choice)) continue;
            known.values.insert(known.values.end(), choice.values.begin(), choice.values.end());
            return;
        }
        shape.choices.push_back(std::move(choice));
    }

    void read_binding(Node property, Shape& shape) {
        const Node kind = property.value(0);
        // In version 1 a key had one `Refers`, and these two words stood for the way in which such values are written.
        if (property.is("Refers") && (is_first_version_ || kind.is("none"))) shape.bindings.clear();
        if (kind.is("none")) return;
        if (is_first_version_ && (kind.is("item") || kind.is("perks"))) {
            const std::string written_as = kind.is("item") ? "item query" : "perks";
            if (!draft_.inherits(shape, written_as))
                draft_.inherit(shape, draft_.named_shape(written_as, properties_.mention(kind), false), true);
        } else if (const Binding* binding = properties_.binding(property)) {
            shape.bindings.push_back(binding);
        }
    }

    SchemaDraft& draft_;
    Reader& reader_;
    bool is_first_version_;
    PropertyReader properties_;
    Standing standing_;
    bool is_users_;
};

bool can_be_read(Reader& reader, Node block) {
    if (!block.is("Schema")) {
        reader.unknown_key(block, std::array<std::string_view, 1>{"Schema"});
        return false;
    }
    if (reader.integer(block["Version"].value(0)).value_or(1) > newest_schema_version) {
        raise(reader, project_rule("bad-settings"), block["Version"], "this schema is for a later release of extkit")
            .help("update extkit");
        return false;
    }
    const Node game = block["Game"];
    if (!game || game.value(0).is(to_string(Game::as2)) || game.value(0).is(to_string(Game::goh))) return true;
    raise(reader, project_rule("bad-settings"), game, "the game is `as2` or `goh`");
    return false;
}

}  // namespace

void read_schemas(SchemaDraft& draft, std::span<const Document> documents, std::optional<Game> game, bool are_users) {
    using Standing = SchemaReader::Standing;
    struct Block {
        Standing standing;
        bool is_for_one_game;
        Reader* reader;
        Node node;
    };
    std::vector<Block> blocks;
    for (const Document& document : documents) {
        Reader& reader = draft.open(document);
        for (const Node block : document.root().blocks()) {
            if (!can_be_read(reader, block)) continue;
            const Node its_game = block["Game"].value(0);
            const Standing standing = !its_game || (game && its_game.is(to_string(*game))) ? Standing::applies
                                      : game                                               ? Standing::other_game
                                                                                           : Standing::either_game;
            blocks.push_back({standing, static_cast<bool>(its_game), &reader, block});
        }
    }
    std::ranges::stable_sort(blocks, {},
                             [](const Block& block) { return std::pair(block.standing, block.is_for_one_game); });
    for (const Block& block : blocks)
        SchemaReader(draft, *block.reader, block.node, block.standing, are_users).read(block.node);
}

}  // namespace extkit
