#include "check/driver/lower_layers.hpp"

#include <algorithm>
#include <vector>

#include "base/packed_texts.hpp"
#include "base/text.hpp"
#include "check/driver/checker.hpp"
#include "check/driver/lower_check_key.hpp"
#include "diagnostics/rules/files.hpp"
#include "expand/tree.hpp"
#include "files/cache_folder.hpp"
#include "workspace/store.hpp"

namespace extkit {
namespace {

std::string rule_and_place_of(const Occurrence& occurrence) {
    const FileRange& place = occurrence.place();
    return concat({occurrence.diagnostic->rule, " ", std::to_string(place.offset), " ", place.name()});
}

bool has_wrong_checksums(const Workspace& workspace) {
    return std::ranges::count(workspace.findings(), file_rule("wrong-checksum").name, &Finding::rule) > 0;
}

}  // namespace

LowerLayers::LowerLayers(Checker& top, std::size_t count)
    : top_(top), checker_(std::make_unique<Checker>(top, count)) {}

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
    std::ranges::sort(paths);
    const CheckRun& run = top_.shared();
    const auto cache_key = [&] {
        return lower_check_key(detail::Access::store(checker_->workspace()), run.options(), run.schema(), paths);
    };
    const CacheFolder cache(run.options().cache_folder);
    const std::string key = cache_key();
    std::string packed = key.empty() ? "" : cache.read(key);
    if (packed.empty()) {
        bool is_sound = true;
        packed = raise_on(paths, is_sound);
        // A file may have changed meanwhile, and damage to an archive is reported only when it is read.
        if (!key.empty() && is_sound && !has_wrong_checksums(top_.workspace()) && key == cache_key())
            cache.write(key, packed);
    }
    for (std::string_view rest = std::string_view(packed).substr(1); !rest.empty();) raised_.emplace(unpack_text(rest));
}

std::string LowerLayers::raise_on(const std::vector<std::string>& paths, bool& is_sound) {
    checker_->set_paths(paths);
    std::unordered_set<std::string> all;
    for (const FileState* root : checker_->check_roots()) {
        is_sound = is_sound && root->outcome->is_readable;
        root->for_each_occurrence([&](const Occurrence& each) {
            is_sound = is_sound && each.diagnostic->rule != file_rule("unreadable-file").name;
            all.insert(rule_and_place_of(each));
        });
    }
    // An entry of the cache cannot be empty.
    std::string packed = "=";
    for (const std::string& each : all) pack_text(packed, each);
    return packed;
}

bool LowerLayers::has(const Occurrence& occurrence) const {
    return raised_.contains(rule_and_place_of(occurrence));
}

}  // namespace extkit
