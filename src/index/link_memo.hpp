#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "files/cache_folder.hpp"
#include "files/layers.hpp"

namespace extkit {

/// Remembers the `written_links` of files that do not change during a check: those in archives and in the layers
/// beneath. So the stacks of layers that one check builds read each file once between them, and a game's archives are
/// read once for all runs. Loose files never reach the cache folder. Thread-safe.
class LinkMemo {
public:
    /// `file_bytes` is the limit on a file's size, which decides what can be read.
    LinkMemo(std::string cache_folder, std::size_t layer_count, std::size_t file_bytes);

    /// Call this for a file before `find` or `add`. Its source must outlive the memo.
    void prepare(const File& file);

    [[nodiscard]] std::optional<std::string_view> find(const File& file) const;

    void add(const File& file, std::string_view links);

    /// Writes what is new of each archive to the cache folder.
    void save();

private:
    struct Table {
        std::string cache_key;  ///< Empty for loose files.
        std::deque<std::string> texts;
        std::unordered_map<std::string_view, std::string_view> links;  ///< By the path in the source.
        bool has_grown = false;
    };

    mutable std::shared_mutex mutex_;
    CacheFolder cache_;
    std::size_t layer_count_;
    std::size_t file_bytes_;
    std::map<std::pair<std::size_t, std::string>, Table> tables_;  ///< By layer and by the name of the source.
    std::unordered_map<const FileSystem*, Table*> by_source_;      ///< Null for one whose files may change.
};

}  // namespace extkit
