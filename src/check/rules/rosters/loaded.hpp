#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "index/name_index.hpp"

namespace extkit::rosters {

/// Which rosters the game reads by itself, according to the game modes of all layers.
class LoadedRosters {
public:
    explicit LoadedRosters(NameIndex& index);

    /// The roster named for the mode, or else for its class, or else the common one. Null if there is none of these.
    [[nodiscard]] const File* of_mode(std::string_view mode) const;

    [[nodiscard]] bool contains(const File* file) const { return bases_.contains(file) || added_.contains(file); }
    /// Whether it is only ever read on top of another.
    [[nodiscard]] bool is_only_added(const File* file) const { return !bases_.contains(file) && added_.contains(file); }
    /// Those that are read first, or alone.
    [[nodiscard]] const std::unordered_set<const File*>& bases() const { return bases_; }
    /// False if a game mode could not be read in full, and may load more.
    [[nodiscard]] bool is_complete() const { return is_complete_; }

private:
    [[nodiscard]] const File* named(std::string_view name) const;
    [[nodiscard]] const File* common() const;

    NameIndex& index_;
    const NameKind& kind_;
    std::unordered_set<const File*> bases_;
    std::unordered_set<const File*> added_;
    std::unordered_map<std::string_view, const File*> by_mode_;
    bool is_complete_ = true;
};

}  // namespace extkit::rosters
