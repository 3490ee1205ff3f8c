#pragma once

// The last step of an edit: where a changed file goes.

#include <optional>
#include <string>
#include <string_view>

#include "workspace/store.hpp"

namespace extkit::edit {

/// The path to write a file to: its own, or that of its copy in the mod `into`; empty for a file that is not on disk.
/// Nothing if it belongs to a layer beneath or an archive, and is not to be copied. `named` says that the user gave its
/// path on disk.
std::optional<std::string> destination_of(const detail::Store& store, const File& file, bool named,
                                          std::string_view into);

/// A warning if `file` lies in an archive of the mod `into` that is mounted after its loose copy at `target`.
std::optional<Finding> find_hidden_copy(const File& file, const std::string& target, std::string_view into);

}  // namespace extkit::edit
