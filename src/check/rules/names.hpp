#pragma once

// The names that files refer to each other by. Each index is a `CheckRun::shared` value.

#include <deque>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/spelling_index.hpp"
#include "check/context.hpp"

namespace extkit {

/// An item is asked for by tags, in any order, and its own are the dotted parts of its file's name: `"ammo rifle"`
/// finds `rifle.ammo`, and `"bullet75"` every `bullet75.*.ammo`.
class ItemNames {
public:
    explicit ItemNames(CheckRun& run);

    /// The items that have all of the lower-case tags.
    [[nodiscard]] std::vector<const File*> find(std::span<const std::string_view> tags) const;
    /// The tag that `tags[index]` is most likely a misspelling of, of those that would find something. Or an empty
    /// view.
    [[nodiscard]] std::string_view nearest_tag(std::span<const std::string_view> tags, std::size_t index) const;

private:
    struct Item {
        const File* file = nullptr;
        std::vector<std::string_view> tags;
    };
    template <typename Visit>
    void for_each_with(std::span<const std::string_view> tags, Visit visit) const;

    std::deque<Item> items_;
    std::unordered_map<std::string_view, std::vector<const Item*>> by_tag_;
    SpellingIndex tags_;
};

/// An item also has the tags of its `{tag}` blocks, and of those of the items that it is copied `from`. Knowing them
/// takes reading every item, so ask this only when the names have failed.
class DeclaredTags {
public:
    explicit DeclaredTags(CheckRun& run);

    /// Whether an item has all of the lower-case tags.
    [[nodiscard]] bool matches(std::span<const std::string_view> tags) const;

private:
    std::map<std::string, std::vector<std::size_t>, std::less<>> items_by_tag_;  // each in rising order
};

/// Names that stand for files, in lower case.
class FileNames {
public:
    /// Null if there is none.
    [[nodiscard]] const File* find(std::string_view name) const;
    [[nodiscard]] const std::vector<std::string_view>& all() const { return names_; }
    /// The last part of the name in the same folder that `name` is most likely a misspelling of, or an empty view.
    [[nodiscard]] std::string_view nearest(std::string_view name) const;

protected:
    void add(std::string_view name, const File* file);

private:
    std::unordered_map<std::string_view, const File*> files_;
    std::vector<std::string_view> names_;
    std::unordered_map<std::string_view, std::vector<std::string_view>> by_folder_;
    mutable std::mutex mutex_;
    mutable std::unordered_map<std::string_view, SpellingIndex> spellings_;  // by folder
};

/// The names of the `.def` files anywhere below `entity/`.
struct EntityNames : FileNames {
    explicit EntityNames(CheckRun& run);
};

/// The paths of the `.set` files below `set/breed/`, such as `mp/ger/rifleman`.
struct BreedNames : FileNames {
    explicit BreedNames(CheckRun& run);
};

/// Names that one file declares. There are none if the check has to be skipped.
struct DeclaredNames {
    std::vector<std::string> names;
    std::string path;

    [[nodiscard]] bool contains(std::string_view name) const;

protected:
    /// The entries of the file's outer block are `{entry_key "name"}`, or `{name}` if that key is empty.
    DeclaredNames(CheckRun& run, std::string_view check, std::string_view file, std::string_view entry_key);
};

struct PatherNames : DeclaredNames {
    static constexpr std::string_view file = "set/pather.set";
    explicit PatherNames(CheckRun& run) : DeclaredNames(run, "pather profiles", file, "Profile") {}
};

struct VisionNames : DeclaredNames {
    static constexpr std::string_view file = "set/vision/vision.set";
    explicit VisionNames(CheckRun& run) : DeclaredNames(run, "visions", file, "") {}
};

struct ObstacleNames : DeclaredNames {
    static constexpr std::string_view file = "set/registry/obstacles.reg";
    explicit ObstacleNames(CheckRun& run) : DeclaredNames(run, "obstacle ids", file, "") {}
};

/// The levels of each ability of `set/ability/`, by its lower-case name.
struct AbilityLevels {
    explicit AbilityLevels(CheckRun& run);

    std::map<std::string, std::vector<std::string>> levels;
};

}  // namespace extkit
