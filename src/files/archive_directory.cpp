#include "files/archive_directory.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

/// Each folder costs hundreds of bytes in the index, and only two in a name.
constexpr int deepest_entry = 32;

bool leaves_archive(std::string_view name) {
    return name.starts_with('/') || name.starts_with("../") || name.find("/../") != std::string_view::npos ||
           name.find(':') != std::string_view::npos;
}

/// True of nearly all names, and found in one pass.
bool is_plain_path(std::string_view name) {
    unsigned char oddities = 0;
    unsigned slashes = 0;
    for (const char c : name) {
        oddities |= static_cast<unsigned char>(c == '\\' || c == ':' || !is_ascii(c));
        slashes += c == '/' ? 1 : 0;
    }
    return oddities == 0 && slashes <= deepest_entry && !name.starts_with('/') &&
           name.find("./") == std::string_view::npos;
}

/// Makes the name a plain path, or clears it and says why the entry is ignored.
std::string tidy_entry_name(std::string& name) {
    if (is_plain_path(name)) return {};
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

std::string_view up_to_last_slash(std::string_view path) {
    return path.substr(0, path.rfind('/') + 1);
}

/// Orders the entries of one folder by their names in lower case.
struct ByLoweredName {
    std::size_t folder_length = 0;

    bool operator()(std::string_view a, std::string_view b) const {
        const auto byte = [](char c) { return static_cast<unsigned char>(lower(c)); };
        return std::ranges::lexicographical_compare(a.substr(folder_length), b.substr(folder_length), {}, byte, byte);
    }
};

std::string_view path_of_entry(const ZipEntry* entry) {
    return entry->name;
}

}  // namespace

ArchiveDirectory::ArchiveDirectory(ZipInput source) : input(std::move(source)) {
    ZipReader reader(input);
    error = reader.read_directory(entries_);
    is_unreadable = !reader.input_error().empty();
    if (is_unreadable) {
        error = reader.input_error();
        return;
    }
    if (input.written != 0)
        identity = fmt::format("{:x}-{:x}-{:x}", reader.directory_checksum(), input.size, input.written);
    std::uint64_t room = input.size;
    std::string_view last_folder;
    Contents* contents = &folders_[""];
    for (ZipEntry& entry : entries_) {
        if (entry.packed_size > room) {
            folders_.clear();
            error = "its entries overlap, as those of a zip bomb do";
            return;
        }
        room -= entry.packed_size;
        if (std::string problem = tidy_entry_name(entry.name); !problem.empty()) error = std::move(problem);
        if (entry.name.empty() || entry.name.back() == '/') continue;
        const std::string_view folder = up_to_last_slash(entry.name);
        if (std::exchange(last_folder, folder) != folder) contents = &make_folder(folder);
        contents->files.push_back(&entry);
    }
    for (auto& [path, folder] : folders_) {
        const ByLoweredName precedes{path.size()};
        if (!std::ranges::is_sorted(folder.files, precedes, path_of_entry))
            std::ranges::stable_sort(folder.files, precedes, path_of_entry);
    }
}

/// `path` is a view of an entry's name.
ArchiveDirectory::Contents& ArchiveDirectory::make_folder(std::string_view path) {
    std::string lowered = lower(path);
    if (const auto known = folders_.find(lowered); known != folders_.end()) return known->second;
    std::string_view key = lowered_paths_.emplace_back(std::move(lowered));
    Contents& made = folders_[key];
    for (bool is_new = true; is_new;) {
        const std::string_view outer = up_to_last_slash(key.substr(0, key.size() - 1));
        const auto added = folders_.try_emplace(outer);
        added.first->second.folders.push_back(path.substr(outer.size(), key.size() - 1 - outer.size()));
        is_new = added.second;
        key = outer;
    }
    return made;
}

std::vector<FileSystem::Entry> ArchiveDirectory::list(std::string_view folder) const {
    const auto found = folders_.find(folder.empty() ? "" : lower(folder) + "/");
    if (found == folders_.end()) return {};
    const auto& [files, folders] = found->second;
    std::vector<FileSystem::Entry> listed;
    listed.reserve(files.size() + folders.size());
    for (const ZipEntry* file : files) {
        const std::string_view name = path_of_entry(file).substr(found->first.size());
        if (!listed.empty() && same_name(listed.back().name, name)) listed.pop_back();
        listed.push_back({std::string(name), false});
    }
    for (const std::string_view name : folders) listed.push_back({std::string(name), true});
    if (!folders.empty()) std::ranges::stable_sort(listed, ByLoweredName(), &FileSystem::Entry::name);
    return listed;
}

std::span<const ZipEntry* const> ArchiveDirectory::find(std::string_view path) const {
    const auto found = folders_.find(lower(up_to_last_slash(path)));
    if (found == folders_.end()) return {};
    const std::vector<const ZipEntry*>& files = found->second.files;
    const ByLoweredName precedes{found->first.size()};
    const auto first = std::ranges::lower_bound(files, path, precedes, path_of_entry);
    return {first, std::ranges::upper_bound(first, files.end(), path, precedes, path_of_entry)};
}

}  // namespace extkit
