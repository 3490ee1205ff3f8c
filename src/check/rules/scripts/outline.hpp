#pragma once

// Which blocks of handlers a script has, and which of them apply to an entity.

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "index/name_index.hpp"

namespace extkit {

/// An entity as scripts see it.
struct ScriptedEntity {
    const RootSymbols* root = nullptr;
    std::string name;                ///< In lower case, as are the words.
    std::vector<std::string> words;  ///< Its props and its name, sorted.
    bool is_complete = true;         ///< False if it may have further props.

    ScriptedEntity(NameIndex& index, const RootSymbols& definition);
};

/// A block such as `{"medium tank" ...}`.
struct ScriptClass {
    const Symbol* symbol = nullptr;
    std::vector<std::string_view> words;  ///< What an entity needs, sorted. Empty for the block that applies to all.
    std::vector<const Symbol*> events;

    [[nodiscard]] bool applies_to(const ScriptedEntity& entity) const;
    [[nodiscard]] bool has_word(std::string_view word) const;
};

/// A name that a handler looks up on the entity that runs it.
struct ScriptUse {
    const Symbol* symbol = nullptr;
    const Symbol* event = nullptr;
    const ScriptClass* owner = nullptr;
    /// False if it runs on another entity, or under a test that only some entities of the class may pass.
    bool is_for_whole_class = true;
};

class ScriptOutline {
public:
    using ClassesByName = std::unordered_map<std::string_view, std::vector<const ScriptClass*>>;

    explicit ScriptOutline(const RootSymbols& script);
    ScriptOutline(const ScriptOutline&) = delete;
    ScriptOutline& operator=(const ScriptOutline&) = delete;

    /// Calls, wreck suffixes, and the names that belong to an entity or its model, in the script's order.
    [[nodiscard]] const std::vector<ScriptUse>& uses() const { return uses_; }
    /// The classes that have a handler of that name.
    [[nodiscard]] std::span<const ScriptClass* const> handlers(std::string_view key) const;
    /// Whether the entity can come to the use: no `overload` hides its handler, nor all that lead to it.
    [[nodiscard]] bool reaches(const ScriptedEntity& entity, const ScriptUse& use) const;
    /// In the script's order.
    [[nodiscard]] const std::map<const Symbol*, ScriptClass>& classes() const { return classes_; }

private:
    void add_event(const Symbol& event);
    [[nodiscard]] bool is_overloaded(const ScriptUse& use, const ScriptedEntity& entity) const;

    const RootSymbols& script_;
    std::map<const Symbol*, ScriptClass> classes_;
    std::vector<ScriptUse> uses_;
    ClassesByName handlers_;
    ClassesByName overloads_;
    /// The calls that an entity makes on itself, by the event that they raise.
    std::unordered_map<std::string, std::vector<ScriptUse>> callers_;
};

}  // namespace extkit
