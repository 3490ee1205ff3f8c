#include "extkit/document/folders.hpp"

#include <algorithm>
#include <utility>

#include "base/disk.hpp"
#include "workspace/installation.hpp"

namespace extkit {

std::string find_root(std::string_view path) {
    return find_tree(path).root;
}

std::string find_mod_folder(std::string_view path) {
    return find_tree(path).home;
}

std::vector<std::string> find_mods_below(std::string_view folder) {
    std::vector<std::string> mods;
    if (!is_folder(folder)) return mods;
    const TreeLayout tree = find_tree(folder);
    if (!tree.home.empty() || !same_path(absolute_path(folder), tree.root)) return mods;
    for (std::vector waiting = {std::string(folder)}; !waiting.empty();) {
        const std::string next = std::move(waiting.back());
        waiting.pop_back();
        std::string error;
        for (const DiskEntry& entry : list_on_disk(next, error)) {
            if (entry.kind != DiskEntry::Kind::folder || entry.name.starts_with('.')) continue;
            std::string path = join_path(next, entry.name);
            (is_home(path) ? mods : waiting).push_back(std::move(path));
        }
    }
    std::ranges::sort(mods);
    return mods;
}

}  // namespace extkit
