#include "base/glob.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace extkit {

bool matches_glob(std::string_view pattern, std::string_view path) {
    std::string spelt = lower(pattern);
    std::ranges::replace(spelt, '\\', '/');
    std::string_view rest = spelt;
    if (rest.starts_with("./")) rest.remove_prefix(2);
    if (rest.starts_with("resource/")) rest.remove_prefix(rest.find('/'));
    const bool anchored = rest.starts_with('/');
    if (anchored) rest.remove_prefix(1);
    if (rest.ends_with('/')) rest.remove_suffix(1);
    if (rest.empty()) return false;

    // The positions in the path at which the pattern read so far can end. Tracking this set avoids backtracking.
    std::vector<char> ends(path.size() + 1, 0);
    const auto starts_name = [&](std::size_t at) { return at == 0 || path[at - 1] == '/'; };
    for (std::size_t at = 0; at < path.size(); ++at)
        ends[at] = static_cast<char>(at == 0 || (!anchored && starts_name(at)));
    while (!rest.empty()) {
        const std::size_t stars = rest.starts_with("**") ? 2 : rest.starts_with('*') ? 1 : 0;
        const bool whole_folders = rest.starts_with("**/");
        if (stars == 0) {
            for (std::size_t at = path.size(); at > 0; --at) {
                const bool fits = rest.front() == '?' ? path[at - 1] != '/' : lower(path[at - 1]) == rest.front();
                ends[at] = static_cast<char>(ends[at - 1] != 0 && fits);
            }
            ends[0] = 0;
        }
        bool open = false;
        for (std::size_t at = 0; stars > 0 && at <= path.size(); ++at) {
            open = ends[at] != 0 || (open && (stars == 2 || path[at - 1] != '/'));
            if (open && (!whole_folders || starts_name(at))) ends[at] = 1;
        }
        rest.remove_prefix(whole_folders ? 3 : std::max<std::size_t>(stars, 1));
    }
    for (std::size_t at = 0; at <= path.size(); ++at) {
        if (ends[at] != 0 && (at == path.size() || path[at] == '/')) return true;
    }
    return false;
}

}  // namespace extkit
