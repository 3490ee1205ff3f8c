#include "cli/paths.hpp"

#include <algorithm>

#include "base/disk.hpp"
#include "base/glob.hpp"
#include "base/text.hpp"

namespace extkit::cli {
namespace {

constexpr std::string_view wildcards = "*?";

/// Appends the entries of `folder` that `pattern` stands for.
void add_matches(const std::string& folder, std::string_view pattern, std::vector<std::string>& paths) {
    if (pattern.find_first_of(wildcards) == std::string_view::npos) {
        std::string path = join_path(folder, pattern);
        if (is_file(path) || is_folder(path)) paths.push_back(std::move(path));
        return;
    }
    std::string unlisted;
    for (const DiskEntry& entry : list_on_disk(folder.empty() ? "." : folder, unlisted)) {
        const bool is_hidden = entry.name.starts_with('.') && !pattern.starts_with('.');
        if (!is_hidden && matches_glob(pattern, entry.name)) paths.push_back(join_path(folder, entry.name));
    }
}

}  // namespace

std::string close_quoted_folders(std::string_view command_line) {
    constexpr auto outside = std::string_view::npos;
    std::string repaired;
    std::size_t quoted_from = outside;
    bool is_escaped = false;
    for (std::size_t at = 0; at < command_line.size(); ++at) {
        const char c = command_line[at];
        if (c == '"' && !is_escaped) {
            quoted_from = quoted_from == outside ? at + 1 : outside;
        } else if (c == '"' && quoted_from != outside && trim(command_line.substr(at + 1, 1)).empty()) {
            std::string path(command_line.substr(quoted_from, at - quoted_from));
            std::ranges::replace(path, '\\', '/');
            // PowerShell quotes `--base=my game\` whole.
            if (path.starts_with("--")) path.erase(0, path.find('=') + 1);
            if (is_folder(path)) {
                repaired += '\\';
                quoted_from = outside;
            }
        }
        is_escaped = c == '\\' && !is_escaped;
        repaired += c;
    }
    return repaired;
}

std::string joined_arguments_problem(std::string_view path) {
    const std::size_t quote = path.find("\" ");
    if (quote == std::string_view::npos || is_file(path) || is_folder(path)) return {};
    return "there is no folder " + code(path.substr(0, quote)) +
           ", and the `\\` before its closing quote joined the next arguments to it; leave that `\\` out";
}

std::string plain_path(std::string_view typed) {
    std::string path(typed);
    if constexpr (std::filesystem::path::preferred_separator != '/') {
        // Tab completion gives "my mod\", whose last two characters arrive as a quote. No Windows name has one.
        if (path.ends_with('"')) path.pop_back();
        std::ranges::replace(path, '\\', '/');
    }
    return path;
}

std::vector<std::string> expand_wildcards(const std::string& path) {
    const std::size_t first = path.find_first_of(wildcards);
    if (first == std::string::npos || path.starts_with("res:") || is_file(path) || is_folder(path)) return {path};
    const std::size_t start = path.rfind('/', first) + 1;
    std::vector<std::string> paths = {path.substr(0, start)};
    for (const std::string_view pattern : split(std::string_view(path).substr(start), "/")) {
        std::vector<std::string> deeper;
        for (const std::string& folder : paths) add_matches(folder, pattern, deeper);
        paths = std::move(deeper);
    }
    if (paths.empty()) return {path};
    std::ranges::sort(paths);
    return paths;
}

}  // namespace extkit::cli
