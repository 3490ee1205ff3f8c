#pragma once

// What a schema says: kinds of file, the shapes of their blocks, and kinds of name. docs/schema.md has the language in
// which these are written. All of it belongs to a `Schema`, and never changes once that has been built.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "diagnostics/diagnostic.hpp"
#include "schema/path_pattern.hpp"

namespace extkit {

struct FileKind;
struct Shape;

/// What to raise. Whatever is not set is left to a more general statement, and last to the rule itself.
struct RuleChoice {
    const Rule* rule = nullptr;
    std::optional<Severity> severity;
    std::optional<Effect> effect;
    std::string help;
    bool is_quiet = false;  ///< Nothing is raised.

    [[nodiscard]] RuleChoice over(const RuleChoice& general) const;
    /// Sets the severity, effect and help. A rule that is inferred stays a warning at most.
    void adjust(Diagnostic& diagnostic) const;
};

struct NameKind {
    enum class Scope : std::uint8_t {
        game,  ///< Any file of any layer can declare one.
        root,  ///< One root and the files that join it: a scene, an entity with its model, a roster.
    };

    struct Alias {
        std::string written;
        std::string meant;
    };

    /// Something that is named after a name of this kind, which `%` stands for.
    struct Namesake {
        const NameKind* kind = nullptr;  ///< Null for a file, whose path the pattern is.
        std::string pattern;
    };

    std::uint16_t id = 0;
    std::string name;
    std::string plural;
    std::string about;
    Scope scope = Scope::game;
    std::vector<PathPattern> paths;  ///< The files that declare one by existing.
    std::vector<Alias> aliases;      ///< Starts of a path that stand for another.
    std::vector<std::string> built_in;
    std::vector<Namesake> namesakes;
    std::vector<PathPattern> only_by_name;  ///< The files that the engine loads only when another names them.
    /// What the lowest layer must have for these names to be checked. Empty if they are checked whatever it has.
    std::optional<std::string> needs;
    std::string needs_file;  ///< The kind of file that must be in a root's scope for them to be checked there.
    RuleChoice unknown;
    std::optional<RuleChoice> duplicate;
    bool unique_in_parent = false;  ///< Only two of one parent are duplicates.
    bool case_matters = false;
    bool matches_tags = false;  ///< A name is a set of tags, as that of an item is.
    bool any_includer = false;  ///< A use in a shared file is right if any root that includes it declares the name.
    bool typos_only = false;    ///< Not all are known, so only a near miss is reported.
    bool is_internal = false;   ///< It carries facts to a rule, and is no name that a modder would look for.

    std::vector<const FileKind*> declared_in;  ///< The kinds of file that have a `Declares` of it.
    std::vector<const FileKind*> used_in;

    [[nodiscard]] bool is_path() const { return !paths.empty() && !matches_tags && !paths.front().has_wildcards(); }
};

/// Which items of a block are meant.
struct ValuePosition {
    enum class Kind : std::uint8_t {
        key,
        value,  ///< The one at `index`.
        each,   ///< Every value from `index` on.
        run,    ///< The words and strings from `index` on, together as one name.
    };

    Kind kind = Kind::value;
    std::size_t index = 0;
    std::string after;  ///< If set, values are counted from after this word, and nothing is meant without it.
};

/// A `Declares` or a `Refers`.
struct Binding {
    enum class Spelt : std::uint8_t { any, quoted, bare };
    enum class Within : std::uint8_t { nothing, key, parent };

    std::uint16_t id = 0;
    bool declares = false;
    const NameKind* kind = nullptr;
    std::string label;  ///< By which a rule tells it from others of its kind.
    ValuePosition at;
    Spelt spelt = Spelt::any;
    std::string prefix;  ///< A value that lacks these is no name. They are no part of the name.
    std::string suffix;
    std::string until;               ///< The name ends before the first of these bytes.
    std::string separators;          ///< Between several names in one value.
    std::vector<std::string> stops;  ///< Words that end a run.
    std::vector<std::string> except;
    Within within = Within::nothing;  ///< What qualifies the name, as an ability does its levels.
    RuleChoice unknown;
    bool is_parent = false;      ///< Whatever follows in the block belongs to this name.
    bool joins = false;          ///< The file that it names shares the scope of this root.
    bool own_text_only = false;  ///< It is checked only where the root's own file writes it.
};

struct ValueType {
    enum class Kind : std::uint8_t { number, integer, name };

    Kind kind = Kind::name;
    bool optional = false;
    bool repeats = false;
};

/// An enumeration.
struct Choice {
    ValuePosition at;
    std::vector<std::string> values;
    RuleChoice rule;
    bool typos_only = false;
};

/// A rule in C++ that runs on each block of a shape, for what data cannot say.
struct BlockCheck {
    std::string name;
    std::vector<std::string> arguments;
    std::vector<const Binding*> bindings;  ///< The names that it may yield.
};

/// A bare word that sets the type of its block, as `actor` does that of an entity. The last one wins.
struct TypeWord {
    std::string name;
    bool is_actor = false;      ///< It takes the keys that are only for actors.
    bool is_unchecked = false;  ///< Its keys are not known.
};

/// A key of which a block must have at least one spelling.
struct RequiredKey {
    std::vector<std::string> any_of;
    RuleChoice rule;
};

/// What to do about a key that a shape does not list.
struct KeyPolicy {
    enum class Mode : std::uint8_t { unset, open, typos, closed };

    Mode mode = Mode::unset;
    RuleChoice rule;
    std::string noun;     ///< What such a key is called, if not "key".
    std::string after;    ///< Only what follows these bytes in a key is looked up, as in `"1.event"`.
    bool learns = false;  ///< The keys of the lowest layer are searched for near misses too.
};

/// The keys of a shape, with those that it inherits. Shapes that add none share a table.
class KeyTable {
public:
    /// The first of each name is kept.
    explicit KeyTable(const std::vector<const Shape*>& keys);

    /// In any letter case. Null if there is none.
    [[nodiscard]] const Shape* find(std::string_view key) const { return slots_[slot_of(key)].key; }
    [[nodiscard]] const std::vector<const Shape*>& all() const { return keys_; }
    [[nodiscard]] const std::vector<std::string_view>& names() const { return names_; }

private:
    struct Slot {
        PackedName name;
        const Shape* key = nullptr;
    };

    [[nodiscard]] std::size_t slot_of(std::string_view key) const;

    std::vector<const Shape*> keys_;
    std::vector<std::string_view> names_;  ///< Without those of the other game.
    std::vector<Slot> slots_;
    std::size_t mask_;
};

/// What a block may hold. It is a key, a variant of a key, a named shape that keys share, or the top level of a file.
struct Shape {
    std::uint32_t id = 0;
    std::string name;
    std::vector<std::string> other_spellings;  ///< That differ from `name` in letter case.
    std::string about;
    std::string unit;
    bool is_of_other_game = false;
    bool is_users = false;  ///< A user's schema has added it.
    bool actors_only = false;

    std::optional<std::vector<ValueType>> takes;  ///< Nothing if its values are not counted.
    std::optional<RuleChoice> blocks_only;
    std::vector<Choice> choices;
    std::vector<const Binding*> bindings;
    std::vector<BlockCheck> checks;
    std::vector<TypeWord> types;
    std::vector<RequiredKey> required;

    std::shared_ptr<const KeyTable> keys;  ///< Null if it lists none.
    KeyPolicy unknown;
    bool case_matters = false;
    const Shape* any_key = nullptr;   ///< For the keys that are not listed.
    const Shape* quoted = nullptr;    ///< Has the keys that are written in quotes, if those are a set of their own.
    const Shape* variants = nullptr;  ///< Has as its keys what the first value may be.
    std::vector<std::string> skipped_words;  ///< Of `variants`: words that may precede that value.

    [[nodiscard]] bool has_keys() const {
        return keys != nullptr || any_key != nullptr || quoted != nullptr || unknown.mode > KeyPolicy::Mode::open;
    }
    [[nodiscard]] const Shape* find(std::string_view key) const { return keys ? keys->find(key) : nullptr; }
};

inline std::size_t KeyTable::slot_of(std::string_view key) const {
    const PackedName name(key);
    const auto holds_it = [&](const Slot& slot) {
        return slot.name == name && (name.is_whole() || same_name(slot.key->name, key));
    };
    std::size_t slot = name.hash() & mask_;
    while (slots_[slot].key != nullptr && !holds_it(slots_[slot])) slot = (slot + 1) & mask_;
    return slot;
}

struct FileKind {
    std::string name;
    std::vector<PathPattern> paths;
    const Shape* shape = nullptr;         ///< Of the top level.
    const Shape* also = nullptr;          ///< Further top-level keys, which other code checks.
    std::vector<PathPattern> companions;  ///< Files beside it that share its scope. `%` is its own name.
    std::string reader;                   ///< Set if it is not in the extender format, but read by this C++ reader.
    bool is_single_block = false;
    bool is_part = false;      ///< Its names are those of the root that it joins, so it is not checked for them alone.
    bool is_unloaded = false;  ///< The game reads it only if another file includes it.
    bool minds_placeholders = false;  ///< Its loader is known to stop at an unfilled `%name`.
    bool has_names_within_parents = false;
};

/// How a key's values are written, such as `{mass number}`.
std::string usage_of(const Shape& key);

}  // namespace extkit
