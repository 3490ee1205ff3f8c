#pragma once

// The game's numbered `.pat` archives, which add files and then delete and move others.

#include <cstddef>
#include <string>

#include "files/layers.hpp"

namespace extkit {

struct PatchArchive {
    std::string disk_path;
    std::string name;  ///< For findings.
    int number = 0;
};

/// Mounts the archive's files and then runs its document. What would stop the game becomes a finding of `layers`.
void mount_patch(Layers& layers, const PatchArchive& patch, std::size_t layer, bool knows_all_layers);

}  // namespace extkit
