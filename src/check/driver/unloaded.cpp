#include "check/driver/unloaded.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "check/driver/root_check.hpp"
#include "diagnostics/rules/project.hpp"
#include "workspace/file_kinds.hpp"
#include "workspace/store.hpp"

namespace extkit {
namespace {

bool is_backup_name(std::string_view folder) {
    constexpr std::array<std::string_view, 6> words = {"backup", "backups", "bak", "old", "copy", "unused"};
    return std::ranges::any_of(split(folder, " _-.()[]0123456789"),
                               [&](std::string_view word) { return std::ranges::count(words, word) > 0; });
}

/// The game opens its settings by name. It searches other folders to any depth, and the schema has a kind for each.
bool is_read_by_fixed_path(const RootSymbols& root) {
    const std::string_view extension = extension_of(root.file->path);
    if (extension != "set" && extension != "reg") return false;
    return root.kind == nullptr || std::ranges::none_of(root.kind->paths, &PathPattern::is_absolute);
}

}  // namespace

void UnloadedFiles::add_unresolved_includes_of(const File* file) {
    for (const std::string_view path : graph_.links(file).missing) {
        if (name_of(path).find('%') == std::string_view::npos) {
            unresolved_names_.insert(name_of(path));
        } else {
            unresolved_starts_.insert(path.substr(0, path.find('%')));
        }
    }
}

bool UnloadedFiles::may_be_included(const File& file) {
    if (!std::exchange(are_unresolved_known_, true)) {
        for (const File* other : graph_.linking_files()) add_unresolved_includes_of(other);
    }
    const std::string_view path = file.path;
    if (!graph_.includers(&file).empty() || graph_.is_extension(&file) || unresolved_names_.contains(name_of(path)))
        return true;
    for (std::size_t length = 0; length <= path.size(); ++length) {
        if (unresolved_starts_.contains(path.substr(0, length))) return true;
    }
    return false;
}

/// A base may be only a part of the game. What lies outside `set/` is mostly included by entities.
bool UnloadedFiles::knows_includers_of(const File& file) const {
    const std::string_view top = std::string_view(file.path).substr(0, file.path.find('/'));
    return run_.why_unchecked(top).empty() && (top == "set" || run_.why_unchecked("entity").empty());
}

bool UnloadedFiles::is_backup(const RootSymbols& root) const {
    if (!root.is_fragment && !is_read_by_fixed_path(root)) return false;
    const std::string_view path = root.file->path;
    for (std::string_view folder = parent_of(path); folder != parent_of(folder); folder = parent_of(folder)) {
        if (!is_backup_name(name_of(folder))) continue;
        if (run_.layers().find_file(join_path(parent_of(folder), path_below(path, folder))) != nullptr) return true;
    }
    return false;
}

std::optional<Diagnostic> UnloadedFiles::note_for(const RootSymbols& root) {
    const File& file = *root.file;
    // What replaces a file of a base is loaded as that was, perhaps by the engine itself.
    if (file.hides != nullptr || !run_.store().is_game_tree()) return std::nullopt;
    const bool needs_includer = is_unloaded(root) || (root.is_fragment && extension_of(file.path) == "inc");
    const bool is_orphan = needs_includer && knows_includers_of(file);
    if ((!is_orphan && !is_backup(root)) || may_be_included(file)) return std::nullopt;
    return Diagnostic(project_rule("unloaded-file"), FileRange::start_of(file.display_name()),
                      is_orphan ? Message("nothing includes this file, so the game does not load it")
                                : Message("this is a copy in a backup folder, so the game does not load it"));
}

}  // namespace extkit
