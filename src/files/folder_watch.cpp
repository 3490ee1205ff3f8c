#include "files/folder_watch.hpp"

#include "base/disk.hpp"

namespace extkit {

FolderWatch::FolderWatch(std::vector<std::string> paths) : paths_(std::move(paths)), seen_(look()) {}

std::map<std::string, DiskStatus> FolderWatch::look() const {
    std::map<std::string, DiskStatus> stamps;
    const auto stamp = [&](const std::string& path) {
        if (const DiskStatus status = status_on_disk(path); status.kind == DiskStatus::Kind::file)
            stamps[path] = status;
    };
    for (const std::string& path : paths_) stamp(path);
    for (std::vector<std::string> folders = paths_; !folders.empty();) {
        const std::string folder = std::move(folders.back());
        folders.pop_back();
        std::string error;
        for (const DiskEntry& entry : list_on_disk(folder, error)) {
            if (entry.kind != DiskEntry::Kind::folder) {
                stamp(join_path(folder, entry.name));
            } else if (!entry.name.starts_with('.')) {
                folders.push_back(join_path(folder, entry.name));
            }
        }
    }
    return stamps;
}

std::vector<std::string> FolderWatch::changes() {
    std::map<std::string, DiskStatus> now = look();
    std::vector<std::string> changed;
    for (const auto& [path, stamp] : now) {
        const auto before = seen_.extract(path);
        if (before.empty() || before.mapped() != stamp) changed.push_back(path);
    }
    for (const auto& [path, stamp] : seen_) changed.push_back(path);
    seen_ = std::move(now);
    return changed;
}

}  // namespace extkit
