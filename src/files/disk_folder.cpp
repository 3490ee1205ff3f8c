#include "files/disk_folder.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/disk.hpp"

namespace extkit {

Spelling::Spelling(std::string_view typed) : typed_(from_path(to_path(typed))), absolute_(absolute_path(typed)) {
    while (typed_.size() > 1 && typed_.back() == '/') typed_.pop_back();
    if (typed_ == ".") typed_.clear();
}

std::string Spelling::operator()(std::string_view absolute) const {
    if (is_within(absolute, absolute_)) {
        std::string path = join_path(typed_, path_below(absolute, absolute_));
        return path.empty() ? "." : path;
    }
    const auto detour = to_path(absolute).lexically_relative(to_path(absolute_));
    if (detour.empty()) return std::string(absolute);
    std::string path = from_path((to_path(typed_) / detour).lexically_normal());
    if (path.size() > 1 && path.back() == '/') path.pop_back();
    return path;
}

DiskFolder::DiskFolder(std::string_view path, Spelling spelling)
    : path_(absolute_path(path)), spelling_(std::move(spelling)) {}

FileSystem::Listing DiskFolder::list(std::string_view folder) const {
    const std::string path = join_path(path_, folder);
    Listing listing;
    for (DiskEntry& entry : list_on_disk(path, listing.error)) {
        if (entry.kind == DiskEntry::Kind::link) {
            if (const std::string reason = why_not_to_follow(join_path(path, entry.name)); !reason.empty()) {
                listing.refused.push_back({std::move(entry.name), reason});
                continue;
            }
        }
        listing.entries.push_back({std::move(entry.name), entry.kind == DiskEntry::Kind::folder});
    }
    return listing;
}

std::string DiskFolder::why_not_to_follow(const std::string& link) const {
    const std::string target = real_path(link);
    if (target.empty()) return "it is a link that leads nowhere, or to itself";
    if (!really_within(target, path_)) return "it is a link that leads out of the layer";
    // Links to folders can form loops, or multiply the files without bound.
    return is_file(target) ? "" : "it is a link to a folder";
}

FileSystem::Contents DiskFolder::read(std::string_view path, std::size_t limit) const {
    return read_from_disk(join_path(path_, path), limit);
}

FileSystem::Contents DiskFolder::read_start(std::string_view path, std::size_t count) const {
    const std::string whole = join_path(path_, path);
    std::string bytes(static_cast<std::size_t>(std::min<std::uint64_t>(count, status_on_disk(whole).size)), '\0');
    FilePart part = read_part(whole, 0, bytes);
    if (!part.error.empty()) return {.error = std::move(part.error)};
    bytes.resize(part.size);
    return {.bytes = std::move(bytes)};
}

std::string DiskFolder::display_name(std::string_view path) const {
    return spelling_(join_path(path_, path));
}

std::string DiskFolder::disk_path(std::string_view path) const {
    return join_path(path_, path);
}

std::shared_ptr<const FileSystem> folder_files(std::string_view path) {
    return std::make_shared<DiskFolder>(path, Spelling(path));
}

}  // namespace extkit
