#include "check/driver/lower_check_key.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/hash.hpp"
#include "base/release.hpp"
#include "check/context.hpp"
#include "files/archive.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

class LayersDigest {
public:
    explicit LayersDigest(const Schema& schema) : schema_(schema) {}

    void add(std::uint64_t number) { hash_ = mix(hash_, number); }
    void add(std::string_view text) { add(hash_of(text)); }

    /// False if that would take about as long as the check, or cannot be done.
    bool add_files_of(const detail::Store& store) {
        constexpr std::size_t fewest_packed = 64;
        constexpr std::size_t most_loose = 512;
        // No folder is skipped, but each is added, since even an empty one can decide what is checked.
        const auto add_folder = [&](const Folder& folder) {
            add(folder.path);
            return false;
        };
        std::size_t packed = 0;
        std::vector<const File*> loose;
        for (const File* winner : store.layers().files_below(store.layers().root(), add_folder)) {
            add(winner->path);
            for (const File* file = winner; file != nullptr; file = file->hides) {
                const std::uint64_t archive = archive_of(*file);
                add(archive + file->layer);
                add(file->source_path);
                if (archive == 0) loose.push_back(file);
                if (archive != 0) ++packed;
            }
        }
        return packed >= fewest_packed && loose.size() <= most_loose &&
               std::ranges::all_of(loose, [&](const File* file) { return add_loose(store, *file); });
    }

    [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
    /// 0 for a file that is in none.
    std::uint64_t archive_of(const File& file) {
        const auto [entry, is_new] = archives_.try_emplace(file.source, 0);
        if (const std::string identity = is_new ? archive_identity(*file.source) : ""; !identity.empty())
            entry->second = hash_of(identity + file.source->display_name("")) | 1U;
        return entry->second;
    }

    bool add_loose(const detail::Store& store, const File& file) {
        const std::string path = file.disk_path();
        if (path.empty()) return false;
        add(file.display_name());
        // A game has films that are far too large to read, and that no check opens.
        constexpr std::uint64_t largest_read = 1U << 20U;
        if (const DiskStatus status = status_on_disk(path); status.size > largest_read) {
            add(status.size);
            add(status.written);
            return !is_extender_file(file.path) && schema_.kind_of_file(file.path) == nullptr;
        }
        const FileSystem::Contents contents = store.read(file);
        add(contents.bytes);
        return contents.error.empty();
    }

    const Schema& schema_;
    std::uint64_t hash_ = 0;
    std::unordered_map<const FileSystem*, std::uint64_t> archives_;
};

}  // namespace

std::string lower_check_key(const detail::Store& lower, const CheckOptions& options, const Schema& schema,
                            std::span<const std::string> paths) {
    if (options.cache_folder.empty() || has_own_rules(options) || !options.schemas.empty()) return {};
    LayersDigest digest(schema);
    // Some rules look at the game alone, and so at files that the mods beneath delete.
    if (!digest.add_files_of(lower) || (lower.layer_count() > 1 && !digest.add_files_of(*lower.lowest(1)))) return {};

    const ReadOptions& read = lower.options();
    const Limits& limits = read.limits;
    digest.add(read.game ? 1 + static_cast<std::uint64_t>(*read.game) : 0);
    for (const std::size_t limit :
         {limits.nesting, limits.depth, limits.file_bytes, limits.calls, limits.expanded_bytes, lower.layer_count(),
          read.flags.size(), options.levels.size()})
        digest.add(limit);
    for (const std::string& flag : read.flags) digest.add(flag);
    for (const auto& [rule, level] : options.levels) {
        digest.add(rule);
        digest.add(level ? 1 : 0);
    }
    for (const std::string& path : paths) digest.add(path);
    return fmt::format("extkit {} raised {:x}", release_identity(), digest.hash());
}

}  // namespace extkit
