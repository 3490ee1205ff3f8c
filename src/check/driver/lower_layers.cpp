#include "check/driver/lower_layers.hpp"

#include <vector>

#include "check/driver/checker.hpp"
#include "expand/tree.hpp"
#include "workspace/store.hpp"

namespace extkit {

LowerLayers::LowerLayers(Checker& top, std::size_t count) : checker_(std::make_unique<Checker>(top, count)) {}

LowerLayers::~LowerLayers() = default;

const Layers& LowerLayers::layers() const {
    return detail::Access::store(checker_->workspace()).layers();
}

NameIndex& LowerLayers::names() {
    return checker_->names();
}

void LowerLayers::check(std::span<const File* const> files) {
    std::vector<std::string> paths;
    for (const File* file : files) {
        if (checked_.insert(file).second) paths.push_back("res:/" + file->path);
    }
    if (paths.empty()) return;
    checker_->set_paths(std::move(paths));
    for (const FileState* root : checker_->check_roots()) {
        root->for_each_occurrence([&](const Occurrence& each) {
            raised_.emplace(each.place().offset, each.diagnostic->rule, each.place().name());
        });
    }
}

bool LowerLayers::has(const Occurrence& occurrence) const {
    return raised_.contains(
        std::tie(occurrence.place().offset, occurrence.diagnostic->rule, occurrence.place().name()));
}

}  // namespace extkit
