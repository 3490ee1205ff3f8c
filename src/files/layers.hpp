#pragma once

// The game's single index of files. Sources are mounted in order, and the last one that has a path wins.

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "extkit/source/file_system.hpp"
#include "extkit/source/finding.hpp"
#include "files/archive.hpp"

namespace extkit {

class Folder;
class Layers;

/// One file of one source. It lives as long as its `Layers`.
struct File {
    std::string path;  ///< In the index: lower case, without a leading slash.
    const Folder* folder = nullptr;
    const FileSystem* source = nullptr;
    std::string source_path;
    std::size_t layer = 0;        ///< 0 for the lowest game or mod.
    const File* hides = nullptr;  ///< The file in an earlier source that this one hides.

    [[nodiscard]] std::string display_name() const;
    /// The absolute path of a loose file; empty for one in an archive or in memory.
    [[nodiscard]] std::string disk_path() const;
};

/// A folder of the index. Those that `Layers` hands out are listed.
class Folder {
public:
    std::string path;
    std::map<std::string_view, const File*> files;                        ///< By lower-case name.
    std::map<std::string, std::shared_ptr<Folder>, std::less<>> folders;  ///< Pass one to `Layers::open` first.

private:
    friend class Layers;

    /// Something that is still to happen to this folder when it is listed.
    struct Change {
        const FileSystem* source = nullptr;  ///< Null for a deletion.
        std::string path;                    ///< The folder of `source` to add, or the path to delete.
        std::size_t layer = 0;
        bool mounts_archives = false;
    };

    static constexpr std::size_t any_layer = static_cast<std::size_t>(-1);

    Folder& subfolder(const std::string& name);

    const Layers* owner_ = nullptr;
    const Folder* above_ = nullptr;  ///< The folder at the same path in the stack that `Layers::share` was given.
    std::size_t highest_layer_ = 0;
    std::vector<Change> pending_;
    std::mutex listing_;
    std::atomic<bool> listed_ = false;
};

/// A folder is listed, and the archives in it opened, when a lookup first passes through it. Once everything is
/// mounted, the const functions are thread-safe.
class Layers {
public:
    explicit Layers(std::shared_ptr<ArchiveOpener> archives = std::make_shared<ArchiveOpener>())
        : archives_(std::move(archives)) {
        root_.owner_ = this;
    }

    /// Mounts `folder` of `source` at `place`. A `.pak` in it is mounted where it lies, in the order of names.
    void mount(std::shared_ptr<const FileSystem> source, std::size_t layer, std::string_view folder = {},
               std::string_view place = {});
    /// Opens an archive on disk. Damage becomes a finding.
    OpenedArchive archive(const std::string& disk_path, const std::string& name) const;
    /// Takes a file, or a folder with all in it, out of what has been mounted so far.
    void remove(std::string_view path);
    /// Takes out only a file, and leaves a folder of that name.
    void remove_file(std::string_view path);
    /// Gives a file of the index another path in place of its own. One outside the root changes nothing.
    void move(const File& file, std::string_view path);

    /// For a stack of the lowest `count` layers of `whole`, once it is mounted and before it is used: takes over each
    /// folder that the higher layers leave alone, with its files, instead of listing it again.
    void share(std::shared_ptr<const Layers> whole, std::size_t count);

    /// Whether it is a folder of this stack that the one of the lowest `count` layers has too, with the same files.
    [[nodiscard]] bool shares(const Folder& folder, std::size_t count) const {
        return folder.owner_ == this && folder.highest_layer_ < count;
    }

    [[nodiscard]] const Folder& root() const { return open(root_); }
    const Folder& open(const Folder& folder) const;

    /// Lookups ignore letter case and take either slash. A path is followed from `start`, or from the root if it begins
    /// with a slash. `..` cannot leave the root.
    [[nodiscard]] const File* find_file(std::string_view path, const Folder* start = nullptr) const;
    /// `path` is spelt as in the index.
    [[nodiscard]] const Folder* find_folder(std::string_view path) const;

    /// The files that win their paths at or below `folder`, in a fixed order.
    [[nodiscard]] std::vector<const File*> files_below(const Folder& folder) const {
        return files_below(folder, [](const Folder&) { return false; });
    }
    /// The same without the inner folders for which `skips` holds, which are not listed for this.
    [[nodiscard]] std::vector<const File*> files_below(const Folder& folder,
                                                       const std::function<bool(const Folder&)>& skips) const;

    /// Keeps a file that is not in the index, such as `mod.info` or an editor's new buffer.
    const File& keep(File file, std::shared_ptr<const FileSystem> source) const;

    void add_finding(Finding finding) const;
    void refuse_link(const std::string& name, const std::string& reason) const;
    [[nodiscard]] std::vector<Finding> findings() const;

private:
    void apply(Folder& folder, const Folder::Change& change) const;
    void apply_deletion(Folder& folder, std::string_view path) const;
    void queue(Folder& folder, Folder::Change change) const;
    void add_file(Folder& folder, std::string_view name, File file) const;
    void mount_archive(Folder& folder, const Folder::Change& holder, const std::string& path) const;
    void report_error_of(const OpenedArchive& opened, const std::string& name) const;
    [[nodiscard]] ChecksumListener checksum_reporter() const;
    Folder& make_folder(std::string_view path);
    void share_subfolders(Folder& folder) const;

    std::shared_ptr<ArchiveOpener> archives_;
    std::shared_ptr<const Layers> whole_;
    std::size_t shared_count_ = 0;
    mutable Folder root_;
    mutable std::mutex mutex_;  ///< For the members below.
    mutable std::deque<File> files_;
    mutable std::vector<std::shared_ptr<const FileSystem>> sources_;
    mutable std::vector<Finding> findings_;
};

/// A path as the index spells it: lower case, `/`, no `.` or `..`. Relative paths start at `start`, a path of the
/// index. One that climbs out of the root keeps its leading `..`, and so names nothing.
std::string index_path(std::string_view path, std::string_view start = {});

}  // namespace extkit
