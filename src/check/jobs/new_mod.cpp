#include "extkit/check/new_mod.hpp"

#include <algorithm>
#include <utility>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/game_guess.hpp"
#include "diagnostics/rules/editing.hpp"
#include "diagnostics/source_file.hpp"
#include "expand/tree.hpp"
#include "workspace/installation.hpp"
#include "workspace/skipped_mods.hpp"
#include "workspace/steam/installs.hpp"
#include "workspace/store.hpp"

namespace extkit {
namespace {

/// The folder's name in the game's encoding, without the signs that mean something in a string.
std::string new_mod_title(std::string_view folder_name, Game game) {
    std::string title = to_utf8(folder_name);
    std::erase_if(title, [](char c) { return c == '"' || c == '\\' || c == '%' || (is_ascii(c) && c < ' '); });
    if (game == Game::as2) title = to_windows1251(title).value_or("");
    return title.empty() ? "New mod" : title;
}

/// The versions are those that released mods state.
ModInfo new_mod_info(std::string_view folder_name, Game game) {
    const bool is_as2 = game == Game::as2;
    return {.title = new_mod_title(folder_name, game),
            .min_version = is_as2 ? "3.250" : "1.019.0",
            .max_version = is_as2 ? "3.265" : "any"};
}

std::string new_mod_info_text(const ModInfo& info) {
    return concat({"{Mod\n\t{Name \"", info.title, "\"}\n\t{Desc \"What this mod changes.\"}\n\t{MinGameVersion \"",
                   info.min_version, "\"}\n\t{MaxGameVersion \"", info.max_version, "\"}\n}\n"});
}

std::string new_project_text(Game game) {
    return concat(
        {"; Settings for extkit. The game does not read this file.\n{Project\n\t{Version 1}\n\t{Game ", to_string(game),
         "}\n\t; To check against the game, remove the `;` below. `auto` asks Steam; a folder in quotes works "
         "too.\n\t; {Base auto}\n}\n"});
}

std::string why_no_mod_starts_in(const std::string& home) {
    if (is_file(home)) return "this is a file";
    if (is_file(find_entry(home, "resource"))) return "its `resource` is a file, where a folder is needed";
    const TreeLayout tree = find_tree(home);
    if (!tree.home.empty() && is_within(home, tree.root)) return "it lies in the `resource/` of another mod or a game";
    return {};
}

}  // namespace

Loaded<std::vector<std::string>> start_mod(Transaction& transaction, std::string_view folder, Game game) {
    Loaded<std::vector<std::string>> result;
    const std::string home = absolute_path(folder.empty() ? "." : folder);
    if (const std::string why = why_no_mod_starts_in(home); !why.empty()) {
        Finding refusal =
            make_finding(editing_rule("unwritable-file"), {.file = to_utf8(folder)}, "cannot start a mod here: " + why);
        refusal.help = "name another folder";
        result.findings.push_back(std::move(refusal));
        return result;
    }
    while (folder.size() > 1 && folder.ends_with('/')) folder.remove_suffix(1);
    const auto lacks = [&](std::string_view name) { return find_entry(home, name).empty(); };
    const auto create = [&](std::string_view name, std::string bytes) {
        transaction.create(result.value.emplace_back(join_path(folder, name)), std::move(bytes));
    };
    const bool is_new = lacks("mod.info");
    const ModInfo info = is_new ? new_mod_info(name_of(home), game) : read_mod_info(home);
    if (is_new) create("mod.info", new_mod_info_text(info));
    if (lacks("extkit.ext")) create("extkit.ext", new_project_text(game));
    // Git keeps no empty folder, and without this one a clone is not a mod.
    if (lacks("resource")) create("resource/.gitkeep", "");

    if (const std::string why = why_skipped(game, name_of(home), info); !why.empty())
        result.findings.emplace_back(skipped_mod(home, why)).severity = Severity::warning;
    return result;
}

std::optional<Game> guess_game(std::string_view folder) {
    const std::string home = absolute_path(folder.empty() ? "." : folder);
    if (const std::optional<Game> declared = read_mod_info(home).game) return declared;
    if (is_home(home)) {
        const Workspace workspace(home);
        if (const std::optional<Game> likely = likely_game(detail::Access::store(workspace))) return likely;
    }
    const std::vector<steam::Install> installs = steam::find_installs(home, steam::user_folders());
    for (const steam::Install& install : installs) {
        if (is_within(home, install.home)) return install.game;
    }
    if (installs.empty() || installs.front().game != installs.back().game) return std::nullopt;
    return installs.front().game;
}

}  // namespace extkit
