#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/disk.hpp"
#include "workspace/store.hpp"

namespace extkit::ide {

/// Which paths on disk belong to the layers of a mod, and whether its archives are still those that were opened.
class LayerWatch {
public:
    explicit LayerWatch(const detail::Store& store);

    /// Whether a path lies among the files of a base. A game's folder also holds its `mods`, which do not.
    [[nodiscard]] bool has_beneath(std::string_view path) const;
    /// Whether it is a file beside a base's `resource/` that says what the base holds, such as a patch.
    [[nodiscard]] bool shapes_a_base(std::string_view path) const;

    /// Call this once the folders have been listed, which opens the archives in them.
    void note_archives(const detail::Store& store);
    /// An editor may report this late or never, and until then the archive would seem damaged.
    [[nodiscard]] bool has_replaced_archive() const;

private:
    std::vector<TreeLayout> bases_;
    std::map<std::string, DiskStatus> archives_;
    bool knows_archives_ = false;
};

}  // namespace extkit::ide
