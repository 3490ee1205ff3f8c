#include "files/archive.hpp"

#include <algorithm>
#include <functional>
#include <mutex>
#include <set>
#include <span>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "files/zip_reader.hpp"

namespace extkit {
namespace {

/// Each folder costs hundreds of bytes in the index, and only two in a name.
constexpr int deepest_entry = 32;

/// Text packs to a hundredth at best; only a run of one byte comes near deflate's limit of about a thousandth.
bool is_bomb(const ZipEntry& entry) {
    return entry.size > (1U << 20U) && entry.size / 500 > entry.packed_size;
}

bool leaves_archive(std::string_view name) {
    return name.starts_with('/') || name.starts_with("../") || name.find("/../") != std::string_view::npos ||
           name.find(':') != std::string_view::npos;
}

/// Makes the name a plain path, or clears it and says why the entry is ignored.
std::string tidy_entry_name(std::string& name) {
    std::ranges::replace(name, '\\', '/');
    if (!is_utf8(name)) name = to_utf8(name);
    while (name.starts_with("./")) name.erase(0, 2);
    std::string problem;
    if (leaves_archive(name)) {
        problem = "the entry " + code(name) + " leads out of it and is ignored";
    } else if (std::ranges::count(name, '/') > deepest_entry) {
        problem = "the entry " + code(name) + " lies over " + counted(deepest_entry, "folder") + " deep and is ignored";
    }
    if (!problem.empty()) name.clear();
    return problem;
}

}  // namespace

/// Entries that can be read are there even if something is wrong with the archive.
struct ArchiveDirectory {
    struct Path {
        std::string lowered;
        const ZipEntry* entry = nullptr;
    };

    explicit ArchiveDirectory(ZipInput source) : input(std::move(source)) {
        ZipReader reader(input);
        error = reader.read_directory(entries);
        is_unreadable = !reader.input_error().empty();
        if (is_unreadable) {
            error = reader.input_error();
            return;
        }
        if (input.written != 0)
            identity = fmt::format("{:08x}-{:x}-{:x}", reader.directory_checksum(), input.size, input.written);
        std::uint64_t room = input.size;
        paths.reserve(entries.size());
        for (ZipEntry& entry : entries) {
            if (entry.packed_size > room) {
                paths.clear();
                error = "its entries overlap, as those of a zip bomb do";
                return;
            }
            room -= entry.packed_size;
            if (std::string problem = tidy_entry_name(entry.name); !problem.empty()) error = std::move(problem);
            if (!entry.name.empty() && entry.name.back() != '/') paths.push_back({lower(entry.name), &entry});
        }
        if (!std::ranges::is_sorted(paths, {}, &Path::lowered)) std::ranges::stable_sort(paths, {}, &Path::lowered);
    }

    ZipInput input;
    std::string identity;
    std::string error;
    bool is_unreadable = false;
    std::vector<ZipEntry> entries;
    std::vector<Path> paths;  ///< Sorted.
};

namespace {

class Archive final : public FileSystem {
public:
    Archive(std::shared_ptr<const ArchiveDirectory> directory, std::string name, ChecksumListener listener)
        : directory_(std::move(directory)),
          paths_(directory_->paths),
          name_(std::move(name)),
          listener_(std::move(listener)) {}

    [[nodiscard]] Listing list(std::string_view folder) const override {
        const std::string prefix = folder.empty() ? "" : lower(folder) + "/";
        Listing listing;
        auto path = std::ranges::lower_bound(paths_, prefix, {}, &Path::lowered);
        while (path != paths_.end() && path->lowered.starts_with(prefix)) {
            const auto slash = path->lowered.find('/', prefix.size());
            const bool is_folder = slash != std::string::npos;
            if (is_folder) {
                // '0' follows '/', so this skips all that lies in the folder.
                path = std::ranges::lower_bound(path, paths_.end(), path->lowered.substr(0, slash) + '0', {},
                                                &Path::lowered);
            } else {
                path =
                    std::find_if(path, paths_.end(), [&](const Path& each) { return each.lowered != path->lowered; });
            }
            listing.entries.push_back(
                {std::prev(path)->entry->name.substr(prefix.size(), slash - prefix.size()), is_folder});
        }
        return listing;
    }

    [[nodiscard]] Contents read(std::string_view path, std::size_t limit) const override {
        const std::span<const Path> found = find(path);
        if (found.empty()) return {.error = "the archive has no such entry"};
        const ZipEntry& entry = *found.back().entry;
        if (entry.size > limit) return {.error = too_large(limit)};
        if (is_bomb(entry)) return {.error = "it inflates to over 500 times its size, as a zip bomb does"};
        return unpack(entry, entry.size);
    }

    [[nodiscard]] Contents read_start(std::string_view path, std::size_t count) const override {
        const std::span<const Path> found = find(path);
        if (found.empty() || found.back().entry->size <= count) return read(path, count);
        return unpack(*found.back().entry, count);
    }

    [[nodiscard]] std::string display_name(std::string_view path) const override {
        const std::span<const Path> found = find(path);
        return join_path(name_, found.empty() ? path : found.back().entry->name);
    }

    [[nodiscard]] std::vector<std::string> replaced(std::string_view path) const {
        const std::span<const Path> found = find(path);
        std::vector<std::string> names;
        for (std::size_t i = 0; i + 1 < found.size(); ++i) names.push_back(join_path(name_, found[i].entry->name));
        return names;
    }

    [[nodiscard]] const std::string& identity() const { return directory_->identity; }

    [[nodiscard]] bool has_wrong_checksum(std::string_view path) const {
        const std::lock_guard lock(mutex_);
        return !mismatched_.empty() &&
               std::ranges::any_of(find(path), [&](const Path& each) { return mismatched_.contains(each.entry); });
    }

private:
    using Path = ArchiveDirectory::Path;

    /// In the order of the directory.
    [[nodiscard]] std::span<const Path> find(std::string_view path) const {
        const std::string lowered = lower(path);
        const auto first = std::ranges::lower_bound(paths_, lowered, {}, &Path::lowered);
        return {first, std::find_if(first, paths_.end(), [&](const Path& each) { return each.lowered != lowered; })};
    }

    Contents unpack(const ZipEntry& entry, std::uint64_t count) const {
        std::unique_ptr<ZipReader> reader = take_reader();
        Unpacked unpacked = reader->read(entry, count);
        std::unique_lock lock(mutex_);
        idle_.push_back(std::move(reader));
        const bool is_new_mismatch = unpacked.has_wrong_checksum && mismatched_.insert(&entry).second;
        lock.unlock();
        if (is_new_mismatch && listener_) listener_(join_path(name_, entry.name));
        return std::move(unpacked.contents);
    }

    /// Each thread has its own reader, whose buffer often holds the next entry already.
    std::unique_ptr<ZipReader> take_reader() const {
        const std::lock_guard lock(mutex_);
        if (idle_.empty()) return std::make_unique<ZipReader>(directory_->input);
        std::unique_ptr<ZipReader> reader = std::move(idle_.back());
        idle_.pop_back();
        return reader;
    }

    std::shared_ptr<const ArchiveDirectory> directory_;
    std::span<const Path> paths_;
    std::string name_;
    ChecksumListener listener_;
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<ZipReader>> idle_;
    mutable std::set<const ZipEntry*> mismatched_;
};

OpenedArchive open_with(const std::shared_ptr<const ArchiveDirectory>& directory, std::string name,
                        ChecksumListener listener) {
    return {std::make_shared<Archive>(directory, std::move(name), std::move(listener)), directory->error,
            directory->is_unreadable};
}

}  // namespace

OpenedArchive open_archive(const std::string& disk_path, std::string name, ChecksumListener listener) {
    return ArchiveOpener().open(disk_path, std::move(name), std::move(listener));
}

OpenedArchive ArchiveOpener::open(const std::string& disk_path, std::string name, ChecksumListener listener) {
    std::error_code ignored;
    // The current folder may change before an entry is read.
    const std::string path = from_path(std::filesystem::absolute(to_path(disk_path), ignored));
    std::unique_lock lock(mutex_);
    if (const auto known = by_path_.find(path); known != by_path_.end())
        return open_with(known->second, std::move(name), std::move(listener));
    lock.unlock();

    const FilePart first = read_part(path, 0, {});
    if (!first.error.empty()) return {memory_files({}), first.error, true};
    const auto read = [path, listed = first.status](std::uint64_t offset, std::span<char> buffer) {
        FilePart part = read_part(path, offset, buffer);
        if (part.error.empty() && part.status != listed)
            part = {.error = "the archive has changed since it was listed; run the command again"};
        return part;
    };
    const auto directory =
        std::make_shared<const ArchiveDirectory>(ZipInput{first.status.size, read, first.status.written});
    lock.lock();
    by_path_.emplace(path, directory);
    return open_with(directory, std::move(name), std::move(listener));
}

OpenedArchive open_archive_bytes(std::string bytes, std::string name, ChecksumListener listener) {
    ZipInput input{.size = bytes.size()};
    input.read = [held = std::move(bytes)](std::uint64_t offset, std::span<char> buffer) {
        return FilePart{.size = held.copy(buffer.data(), buffer.size(), static_cast<std::size_t>(offset))};
    };
    return open_with(std::make_shared<const ArchiveDirectory>(std::move(input)), std::move(name), std::move(listener));
}

std::string archive_identity(const FileSystem& source) {
    const auto* archive = dynamic_cast<const Archive*>(&source);
    return archive != nullptr ? archive->identity() : "";
}

bool has_wrong_checksum(const FileSystem& source, std::string_view path) {
    const auto* archive = dynamic_cast<const Archive*>(&source);
    return archive != nullptr && archive->has_wrong_checksum(path);
}

std::vector<std::string> replaced_entries(const FileSystem& source, std::string_view path) {
    const auto* archive = dynamic_cast<const Archive*>(&source);
    return archive != nullptr ? archive->replaced(path) : std::vector<std::string>();
}

}  // namespace extkit
