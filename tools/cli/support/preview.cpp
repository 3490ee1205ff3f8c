#include "cli/support/preview.hpp"

#include <optional>

#include "base/disk.hpp"
#include "report/output/unified_diff.hpp"

namespace extkit::cli {

std::string diff_for(const Output& out, std::string_view path, std::string_view before, std::string_view after,
                     bool is_new) {
    if (out.is_terminal() || out.colour()) return unified_diff(path, before, after, out.colour());
    // `git apply` and `patch` refuse `..` and absolute paths, so a file elsewhere is named from the top of its drive.
    const std::string file = absolute_path(path);
    const std::string here = absolute_path(".");
    const std::string name =
        is_within(file, here) ? std::string(path_below(file, here)) : from_path(to_path(file).relative_path());
    return unified_patch(name, is_new ? std::nullopt : std::optional(before), after);
}

}  // namespace extkit::cli
