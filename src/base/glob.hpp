#pragma once

#include <string_view>

namespace extkit {

/// Whether `pattern` matches a run of whole names of `path`, in any letter case: `backup` matches `a/backup/b.def`. A
/// leading `/` or `resource/` ties it to the start. `*` and `?` stay within a name, and `**` does not.
bool matches_glob(std::string_view pattern, std::string_view path);

}  // namespace extkit
