#pragma once

// What blocks exist, read from grammar/schema/ and from the user's own schema files.

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"

namespace extkit {

/// What the values of a block name.
enum class Reference : std::uint8_t { none, file, item, entity, pather, vision, obstacle, perks };

/// A key, one variant of a key such as `{extender "vitality"}`, or a named shape that keys share.
struct SchemaKey {
    struct Value {
        enum class Kind : std::uint8_t { number, integer, name };
        Kind kind = Kind::name;
        bool optional = false;
        bool repeats = false;
    };

    std::string name;
    std::string about;
    std::string unit;
    std::optional<std::vector<Value>> takes;  ///< Nothing if its values are not checked.
    Reference refers = Reference::none;
    bool actors_only = false;
    bool spelling_matters = false;  ///< Not all its keys are known, but a slip of a known one is a finding.
    std::optional<Effect> closed;   ///< What other keys cause, if they are refused.
    std::vector<SchemaKey> keys;
    std::vector<SchemaKey> variants;  ///< If there are any, the first value must name one.
    std::string like;                 ///< A shape whose keys it has as well.
    /// For each of `keys`, a few of its bytes, by which nearly all are ruled out without being looked at. Reading a
    /// schema fills it in.
    std::u32string key_fingerprints;
};

class Schema {
public:
    /// The built-in schema of a game, or of both if it is not known, with `extra` merged over it.
    explicit Schema(std::optional<Game> game, std::span<const Document> extra = {});

    /// Only what `documents` say.
    explicit Schema(std::span<const Document> documents);

    /// `entity`, `breed`, `item`, or `own` for the top level of extkit's own files. Null if there is none.
    [[nodiscard]] const SchemaKey* shape(std::string_view name) const;

    /// Lookups ignore letter case, and give null for what is not known.
    [[nodiscard]] const SchemaKey* find(const SchemaKey& parent, std::string_view key) const;
    [[nodiscard]] static const SchemaKey* find_variant(const SchemaKey& key, std::string_view name);
    [[nodiscard]] std::vector<const SchemaKey*> keys_of(const SchemaKey& parent) const;

    /// The mistakes in the schema files.
    [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }

private:
    void add(const Document& document);

    std::map<std::string, SchemaKey, std::less<>> shapes_;
    std::vector<Finding> findings_;
};

/// How a key's values are written, such as `{mass number}`.
std::string usage_of(const SchemaKey& key);

}  // namespace extkit
