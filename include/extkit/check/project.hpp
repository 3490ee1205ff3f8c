#pragma once

// `extkit.ext`: a mod's own settings, so that a plain `extkit check` works. Any thread may load them.

#include <string>
#include <string_view>

#include "extkit/check/check.hpp"

namespace extkit {

/// A mod's settings. The paths in it are relative to the current folder.
struct Project {
    std::string file;  ///< Empty if the tree has no `extkit.ext`; the other fields then have their defaults.
    ReadOptions read;
    CheckOptions check;
    std::string baseline;  ///< The baseline file, if one is named.
};

/// Reads the `extkit.ext` of the tree that `path` belongs to: beside its `resource/` folder, or else in its root.
/// Since a mod is untrusted, a base must be a game, a mod or an archive, and other files must lie within the mod.
/// What `given` sets wins: its bases, or its `standalone`, replace the bases of the file, and its flags are added.
[[nodiscard]] Loaded<Project> load_project(std::string_view path, const ReadOptions& given = {});

}  // namespace extkit
