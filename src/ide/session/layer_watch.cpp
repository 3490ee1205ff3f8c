#include "ide/session/layer_watch.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "workspace/text_folders.hpp"

namespace extkit::ide {

LayerWatch::LayerWatch(const detail::Store& store) {
    for (const std::string& base : store.options().bases)
        bases_.push_back(is_folder(base) ? tree_at(base) : TreeLayout{absolute_path(base), ""});
}

bool LayerWatch::has_beneath(std::string_view path) const {
    return std::ranges::any_of(bases_,
                               [&](const TreeLayout& base) { return path_in_tree(path, base.root).has_value(); });
}

bool LayerWatch::shapes_a_base(std::string_view path) const {
    const std::string name = lower(name_of(path));
    return (name == "mod.info" || name.ends_with(".pak") || name.ends_with(".pat")) &&
           std::ranges::any_of(bases_, [&](const TreeLayout& base) { return same_path(parent_of(path), base.home); });
}

void LayerWatch::note_archives(const detail::Store& store) {
    // Any other folder may be too large to list.
    if (std::exchange(knows_archives_, true) || (!store.is_game_tree() && store.layer_count() < 2)) return;
    const auto note = [&](const std::string& name) {
        const std::string lowered = lower(name) + "/";
        for (std::size_t end = lowered.find(".pak/"); end != std::string::npos; end = lowered.find(".pak/", end + 1)) {
            const std::string path = name.substr(0, lowered.find('/', end));
            if (is_file(path)) archives_.try_emplace(path, status_on_disk(path));
        }
    };
    std::unordered_set<const FileSystem*> sources;
    for (const File* file : store.layers().files_below(store.layers().root())) {
        for (; file != nullptr; file = file->hides) {
            if (sources.insert(file->source).second) note(file->display_name());
        }
    }
    // One that was being written when it was opened has no files.
    for (const Finding& finding : store.layers().findings()) note(finding.location.file);
}

bool LayerWatch::has_replaced_archive() const {
    return std::ranges::any_of(archives_, [](const auto& each) { return status_on_disk(each.first) != each.second; });
}

}  // namespace extkit::ide
