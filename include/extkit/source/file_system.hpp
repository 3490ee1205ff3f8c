#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace extkit {

/// A tree of files: one layer of a `Workspace`. Derive from it to read from an engine's own storage.
///
/// Paths are UTF-8, relative to the top of the tree, with `/` between names. They are built only from names that
/// `list` gave, so an implementation need not handle letter case or `..`. All functions are called from several
/// threads at once, and must not throw.
class FileSystem {
public:
    struct Entry {
        std::string name;
        bool is_folder = false;
    };

    struct Contents {
        std::string bytes;
        std::string error;  ///< Why the file cannot be read; empty when it can.
    };

    /// An entry that is there but must not be read, such as a link that leads out of the tree.
    struct Refusal {
        std::string name;
        std::string reason;
    };

    struct Listing {
        std::vector<Entry> entries;  ///< In any order.
        std::string error;           ///< Why the folder cannot be listed; empty when it can.
        std::vector<Refusal> refused;
    };

    virtual ~FileSystem() = default;

    /// What lies directly in `folder`, which is empty for the top.
    [[nodiscard]] virtual Listing list(std::string_view folder) const = 0;

    /// The whole file. One of more than `limit` bytes should be refused before it is read.
    [[nodiscard]] virtual Contents read(std::string_view path, std::size_t limit) const = 0;

    /// The first `count` bytes of a file, or all of a shorter one. Override it to spare reading the rest of a mesh.
    [[nodiscard]] virtual Contents read_start(std::string_view path, std::size_t count) const {
        Contents contents = read(path, static_cast<std::size_t>(1) << 30U);
        if (contents.bytes.size() > count) contents.bytes.resize(count);
        return contents;
    }

    /// How findings name the file.
    [[nodiscard]] virtual std::string display_name(std::string_view path) const { return std::string(path); }

    /// The absolute path of the file if it is a plain file on disk, which can then be watched and edited; else empty.
    [[nodiscard]] virtual std::string disk_path(std::string_view /*path*/) const { return {}; }
};

/// A tree that holds the given texts under the given paths.
[[nodiscard]] std::shared_ptr<const FileSystem> memory_files(std::map<std::string, std::string> files);

/// A folder on disk. Links that lead out of it, and links to folders, are not followed.
[[nodiscard]] std::shared_ptr<const FileSystem> folder_files(std::string_view path);

}  // namespace extkit
