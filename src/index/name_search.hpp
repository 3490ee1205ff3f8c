#pragma once

// The questions that the public API asks of the index.

#include <string>
#include <string_view>
#include <vector>

#include "extkit/index/names.hpp"
#include "index/name_index.hpp"

namespace extkit {

/// See `CheckSession::find_name`.
std::vector<NamePlaces> find_name(NameIndex& index, std::string_view name, std::string_view kind);

/// See `CheckSession::declared_names`.
std::vector<std::string> declared_names(NameIndex& index, const NameKind& kind);

}  // namespace extkit
