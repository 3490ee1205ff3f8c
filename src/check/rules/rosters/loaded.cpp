#include "check/rules/rosters/loaded.hpp"

#include "base/disk.hpp"
#include "base/text.hpp"

namespace extkit::rosters {

LoadedRosters::LoadedRosters(NameIndex& index) : index_(index), kind_(*index.schema().name_kind("roster")) {
    bases_.insert(common());
    for (const RootSymbols* mode : index.roots_of("game mode")) {
        const std::string_view file_name = name_of(mode->file->path);
        const std::string_view name = file_name.substr(0, file_name.rfind('.'));
        const File* own = named(name);
        for (const Symbol& use : mode->all()) {
            if (use.is("roster", "class") && own == nullptr) own = named(mode->name(use));
            if (use.is("roster", "applied")) added_.insert(named(mode->name(use)));
            if (use.is("roster", "replaces")) bases_.insert(named(mode->name(use)));
        }
        by_mode_[name] = own;
        bases_.insert(own);
        is_complete_ = is_complete_ && !mode->is_incomplete;
    }
    bases_.erase(nullptr);
    added_.erase(nullptr);
}

const File* LoadedRosters::of_mode(std::string_view mode) const {
    const auto known = by_mode_.find(lower(mode));
    const File* own = known != by_mode_.end() ? known->second : named(mode);
    return own != nullptr ? own : common();
}

const File* LoadedRosters::named(std::string_view name) const {
    return index_.find_path(kind_, name, nullptr);
}

const File* LoadedRosters::common() const {
    return kind_.built_in.empty() ? nullptr : named(kind_.built_in.front());
}

}  // namespace extkit::rosters
