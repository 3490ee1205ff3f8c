#pragma once

// The answers of `refs`, `deps`, `rename` and `overrides`.

#include <span>
#include <string>
#include <string_view>

#include "extkit/check/dependencies.hpp"
#include "extkit/check/overrides.hpp"
#include "extkit/check/rename.hpp"

namespace extkit {

std::string references_text(std::span<const NamePlaces> names, bool colour);
std::string references_json(std::span<const NamePlaces> names);

/// `root` is the file that was asked about, as findings name it.
std::string dependencies_text(std::string_view root, const Dependencies& dependencies, bool colour);
std::string dependencies_json(const Dependencies& dependencies);
std::string dependencies_dot(std::string_view root, const Dependencies& dependencies);

std::string unused_text(const UnusedFiles& files, bool colour);
std::string unused_json(const UnusedFiles& files);

std::string rename_text(const RenamePlan& plan);
std::string rename_json(const RenamePlan& plan, bool is_written);

/// With `undone_only`, the files that undo no change of the patch are left out.
std::string overrides_text(const Overrides& overrides, bool undone_only, bool colour);
std::string overrides_json(const Overrides& overrides);

}  // namespace extkit
