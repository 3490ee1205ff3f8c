#include "files/archive.hpp"

#include <algorithm>
#include <functional>
#include <mutex>
#include <set>
#include <span>

#include "base/disk.hpp"
#include "files/archive_directory.hpp"

namespace extkit {
namespace {

/// Text packs to a hundredth at best; only a run of one byte comes near deflate's limit of about a thousandth.
bool is_bomb(const ZipEntry& entry) {
    return entry.size > (1U << 20U) && entry.size / 500 > entry.packed_size;
}

class Archive final : public FileSystem {
public:
    Archive(std::shared_ptr<const ArchiveDirectory> directory, std::string name, ChecksumListener listener)
        : directory_(std::move(directory)), name_(std::move(name)), listener_(std::move(listener)) {}

    [[nodiscard]] Listing list(std::string_view folder) const override { return {.entries = directory_->list(folder)}; }

    [[nodiscard]] Contents read(std::string_view path, std::size_t limit) const override {
        const std::span found = find(path);
        if (found.empty()) return {.error = "the archive has no such entry"};
        const ZipEntry& entry = *found.back();
        if (entry.size > limit) return {.error = too_large(limit)};
        if (is_bomb(entry)) return {.error = "it inflates to over 500 times its size, as a zip bomb does"};
        return unpack(entry, entry.size);
    }

    [[nodiscard]] Contents read_start(std::string_view path, std::size_t count) const override {
        const std::span found = find(path);
        if (found.empty() || found.back()->size <= count) return read(path, count);
        return unpack(*found.back(), count);
    }

    [[nodiscard]] std::string display_name(std::string_view path) const override {
        const std::span found = find(path);
        return join_path(name_, found.empty() ? path : found.back()->name);
    }

    [[nodiscard]] std::vector<std::string> replaced(std::string_view path) const {
        const std::span found = find(path);
        std::vector<std::string> names;
        for (std::size_t i = 0; i + 1 < found.size(); ++i) names.push_back(join_path(name_, found[i]->name));
        return names;
    }

    [[nodiscard]] const std::string& identity() const { return directory_->identity; }

    [[nodiscard]] bool has_wrong_checksum(std::string_view path) const {
        const std::lock_guard lock(mutex_);
        return !mismatched_.empty() &&
               std::ranges::any_of(find(path), [&](const ZipEntry* each) { return mismatched_.contains(each); });
    }

private:
    [[nodiscard]] std::span<const ZipEntry* const> find(std::string_view path) const { return directory_->find(path); }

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
