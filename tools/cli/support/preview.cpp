#include "cli/support/preview.hpp"

#include <optional>

#include "base/disk.hpp"
#include "report/output/terminal.hpp"
#include "report/output/unified_diff.hpp"

namespace extkit::cli {
namespace {

bool is_for_reading(const Output& out) {
    return out.is_terminal() || out.colour();
}

/// `git apply` and `patch` refuse `..` and absolute paths, so a file elsewhere is named from the top of its drive.
std::string name_in_patch(std::string_view path) {
    const std::string file = absolute_path(path);
    const std::string here = absolute_path(".");
    return is_within(file, here) ? std::string(path_below(file, here)) : from_path(to_path(file).relative_path());
}

}  // namespace

std::string diff_for(const Output& out, std::string_view path, std::string_view before, std::string_view after,
                     bool is_new) {
    if (is_for_reading(out)) return unified_diff(path, before, after, out.colour());
    return unified_patch(name_in_patch(path), is_new ? std::nullopt : std::optional(before), after);
}

std::string diff_for_move(const Output& out, const ChangedFile& file) {
    if (!is_for_reading(out))
        return moving_patch(name_in_patch(file.source), name_in_patch(file.target), file.before, file.after);
    return "rename " + printable(file.source) + "\n    to " + printable(file.target) + '\n' +
           unified_diff(file.target, file.before, file.after, out.colour());
}

}  // namespace extkit::cli
