#include "source/archive.hpp"

#include <algorithm>
#include <fstream>
#include <functional>
#include <mutex>
#include <sstream>

#include "source/disk.hpp"
#include "source/encoding.hpp"
#include "source/text.hpp"
#include "source/zip_reader.hpp"

namespace extkit {
namespace {

using StreamOpener = std::function<std::unique_ptr<std::istream>()>;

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

class Archive final : public FileSystem {
public:
    Archive(StreamOpener open, std::string name) : open_(std::move(open)), name_(std::move(name)) {}

    /// Returns what is wrong with the archive. Entries that can be read stay available.
    std::string read_directory() {
        auto reader = std::make_unique<ZipReader>(open_());
        std::string error = reader->read_directory(entries_);
        std::uint64_t room = reader->size();
        for (ZipEntry& entry : entries_) {
            if (entry.packed_size > room) {
                entries_.clear();
                return "its entries overlap, as those of a zip bomb do";
            }
            room -= entry.packed_size;
            std::ranges::replace(entry.name, '\\', '/');
            if (!is_utf8(entry.name)) entry.name = to_utf8(entry.name);
            while (entry.name.starts_with("./")) entry.name.erase(0, 2);
            if (leaves_archive(entry.name)) {
                error = "the entry " + code(entry.name) + " leads out of it and is ignored";
                entry.name.clear();
            } else if (std::ranges::count(entry.name, '/') > deepest_entry) {
                error = "the entry " + code(entry.name) + " lies over " + counted(deepest_entry, "folder") +
                        " deep and is ignored";
                entry.name.clear();
            }
        }
        std::erase_if(entries_, [](const ZipEntry& entry) { return entry.name.empty() || entry.name.back() == '/'; });
        if (!std::ranges::is_sorted(entries_, {}, &ZipEntry::name))
            std::ranges::stable_sort(entries_, {}, &ZipEntry::name);
        idle_.push_back(std::move(reader));
        return error;
    }

    [[nodiscard]] Listing list(std::string_view folder) const override {
        const std::string prefix = folder.empty() ? "" : std::string(folder) + "/";
        Listing listing;
        auto entry = std::ranges::lower_bound(entries_, prefix, {}, &ZipEntry::name);
        while (entry != entries_.end() && entry->name.starts_with(prefix)) {
            const auto slash = entry->name.find('/', prefix.size());
            const bool is_folder = slash != std::string::npos;
            listing.entries.push_back({entry->name.substr(prefix.size(), slash - prefix.size()), is_folder});
            // '0' follows '/', so this skips all that lies in the folder; else it skips repeats of the name.
            const std::string past = is_folder ? entry->name.substr(0, slash) + '0' : entry->name + '\0';
            entry = std::ranges::lower_bound(entry, entries_.end(), past, {}, &ZipEntry::name);
        }
        return listing;
    }

    [[nodiscard]] Contents read(std::string_view path, std::size_t limit) const override {
        // Of a repeated name, the last entry wins.
        const auto after = std::ranges::upper_bound(entries_, path, std::less<>(), &ZipEntry::name);
        if (after == entries_.begin() || std::prev(after)->name != path)
            return {.error = "the archive has no such entry"};
        const ZipEntry& entry = *std::prev(after);
        if (entry.size > limit) return {.error = too_large(limit)};
        if (is_bomb(entry)) return {.error = "it inflates to over 500 times its size, as a zip bomb does"};

        std::unique_ptr<ZipReader> reader = take_reader();
        Contents contents = reader->read(entry);
        const std::lock_guard lock(mutex_);
        idle_.push_back(std::move(reader));
        return contents;
    }

    [[nodiscard]] std::string display_name(std::string_view path) const override { return join_path(name_, path); }

private:
    /// Each thread inflates with a reader of its own.
    std::unique_ptr<ZipReader> take_reader() const {
        const std::lock_guard lock(mutex_);
        if (idle_.empty()) return std::make_unique<ZipReader>(open_());
        std::unique_ptr<ZipReader> reader = std::move(idle_.back());
        idle_.pop_back();
        return reader;
    }

    StreamOpener open_;
    std::string name_;
    std::vector<ZipEntry> entries_;  // sorted by name
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<ZipReader>> idle_;
};

OpenedArchive open_with(StreamOpener opener, std::string name) {
    auto archive = std::make_shared<Archive>(std::move(opener), std::move(name));
    std::string error = archive->read_directory();
    return {std::move(archive), std::move(error)};
}

}  // namespace

OpenedArchive open_archive(const std::string& disk_path, std::string name) {
    const auto opener = [path = to_path(disk_path)] { return std::make_unique<std::ifstream>(path, std::ios::binary); };
    if (!opener()->is_open()) return {memory_files({}), "it cannot be opened"};
    return open_with(opener, std::move(name));
}

OpenedArchive open_archive_bytes(std::string bytes, std::string name) {
    return open_with([held = std::move(bytes)] { return std::make_unique<std::istringstream>(held); }, std::move(name));
}

}  // namespace extkit
