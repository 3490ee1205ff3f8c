#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "schema/lookup.hpp"

namespace extkit {

/// The keys and words that some files use, whether the schema lists them or not. Those of the lowest layer count as
/// known, so that a patch of the game needs no new release of extkit.
class LearnedKeys {
public:
    void add(const KeyMatch& match);
    /// `set` tells the list of words that it should have been one of from all other lists.
    void add(const void* set, std::string_view word);
    void merge(LearnedKeys&& other);

    [[nodiscard]] bool has(const KeyMatch& match) const;
    [[nodiscard]] bool has(const void* set, std::string_view word, bool case_matters) const;
    /// Those that the schema does not list, as they are spelt.
    [[nodiscard]] std::vector<std::string_view> unlisted(const void* set) const;

private:
    std::unordered_set<const Shape*> listed_;
    /// The spellings of each word, by its set and its lower-case form.
    std::map<const void*, std::map<std::string, std::set<std::string, std::less<>>>> unlisted_;
};

}  // namespace extkit
