#include "workspace/skipped_mods.hpp"

#include <algorithm>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/source_file.hpp"

namespace extkit {

std::string why_skipped(Game game, std::string_view folder, const ModInfo& info) {
    if (game == Game::goh) {
        if (info.is_broken) return "its `mod.info` is empty or broken";
        const bool is_plain = std::ranges::all_of(folder, [](char c) { return is_word_byte(c) || c == '.'; });
        return is_plain ? "" : "a folder's name may have only ASCII letters, digits, `_` and `.`";
    }
    if (info.min_version.empty()) return "its `mod.info` has no `MinGameVersion`";
    // Versions have one digit before the point, and so sort as text.
    const bool needs_max = info.min_version < "3.301" && info.max_version.empty();
    return needs_max ? "a `MinGameVersion` below 3.301 needs a `MaxGameVersion`" : "";
}

Finding skipped_mod(const std::string& home, std::string_view why) {
    return make_finding(file_rule("unloadable-mod"), {.file = to_utf8(join_path(home, "mod.info"))},
                        concat({"the game skips the mod ", code(name_of(home)), ": ", why}));
}

}  // namespace extkit
