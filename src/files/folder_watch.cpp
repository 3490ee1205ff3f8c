#include "extkit/source/folder_watch.hpp"

#include <map>
#include <utility>

#include "base/disk.hpp"

namespace extkit {
namespace {

std::map<std::string, DiskStatus> stamps_below(const std::vector<std::string>& paths) {
    std::map<std::string, DiskStatus> stamps;
    const auto stamp = [&](const std::string& path) {
        if (const DiskStatus status = status_on_disk(path); status.kind == DiskStatus::Kind::file)
            stamps[path] = status;
    };
    for (const std::string& path : paths) stamp(path);
    for (std::vector<std::string> folders = paths; !folders.empty();) {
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

}  // namespace

struct FolderWatch::State {
    std::vector<std::string> paths;
    std::map<std::string, DiskStatus> seen;
};

FolderWatch::FolderWatch(std::vector<std::string> paths) : state_(std::make_unique<State>()) {
    state_->seen = stamps_below(paths);
    state_->paths = std::move(paths);
}

FolderWatch::FolderWatch(FolderWatch&& other) noexcept = default;
FolderWatch& FolderWatch::operator=(FolderWatch&& other) noexcept = default;
FolderWatch::~FolderWatch() = default;

std::vector<std::string> FolderWatch::changes() {
    std::map<std::string, DiskStatus> now = stamps_below(state_->paths);
    std::vector<std::string> changed;
    for (const auto& [path, stamp] : now) {
        const auto before = state_->seen.extract(path);
        if (before.empty() || before.mapped() != stamp) changed.push_back(path);
    }
    for (const auto& [path, stamp] : state_->seen) changed.push_back(path);
    state_->seen = std::move(now);
    return changed;
}

}  // namespace extkit
