#pragma once

// What is named after a name, as a wreck and an icon are after their entity. The schema says so with `{Namesake}`.

#include <string>
#include <string_view>
#include <vector>

#include "index/name_index.hpp"

namespace extkit {

struct NamesakeFound {
    const NameKind* kind = nullptr;  ///< Null for a file that is no name of any kind.
    std::string name;                ///< Or the name of `file`.
    const File* file = nullptr;      ///< If it is one.
    std::size_t offset = 0;          ///< Where in `name` the name that it is called after stands.
};

/// Those that exist. `name` is in lower case.
std::vector<NamesakeFound> namesakes_of(NameIndex& index, const NameKind& kind, std::string_view name);

/// Whether `other` would be named after `name`, whether it exists or not. Both are in lower case.
bool is_namesake(const NameKind& kind, std::string_view name, const NameKind& other_kind, std::string_view other);

/// The files among the namesakes of whatever name a file declares by being called so.
std::vector<const File*> files_named_after(NameIndex& index, const File& file);

}  // namespace extkit
