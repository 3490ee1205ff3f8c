#include "workspace/namesake_index.hpp"

#include <algorithm>
#include <utility>

#include "base/disk.hpp"

namespace extkit {

NamesakeIndex::NamesakeIndex(std::span<const File* const> files) : files_(files.size()) {
    std::vector<std::uint32_t> group_of;
    group_of.reserve(files.size());
    for (const File* file : files) {
        const std::string_view name = name_of(file->path);
        const auto [position, is_new] = positions_.find_or_add(
            hash_of(name), groups_.size(), [&](std::uint32_t known) { return groups_[known].name == name; });
        if (is_new) groups_.push_back({name});
        ++groups_[group_of.emplace_back(position)].count;
    }
    std::uint32_t end = 0;
    for (Group& group : groups_) group.first = end += group.count;
    for (std::size_t i = 0; i < files.size(); ++i) files_[--groups_[group_of[i]].first] = files[i];
}

std::span<const File* const> NamesakeIndex::find(std::string_view name) {
    const auto position =
        positions_.find(hash_of(name), [&](std::uint32_t known) { return groups_[known].name == name; });
    if (!position) return {};
    Group& group = groups_[*position];
    const std::span files = std::span(files_).subspan(group.first, group.count);
    if (!std::exchange(group.is_sorted, true)) std::ranges::sort(files, {}, &File::path);
    return files;
}

}  // namespace extkit
