#include "ide/session/settings.hpp"

#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "check/driver/levels.hpp"
#include "extkit/document/folders.hpp"
#include "workspace/game_tree.hpp"
#include "workspace/installation.hpp"

namespace extkit::ide {

void Settings::set_game(const std::string& name) {
    for (const Game game : {Game::as2, Game::goh}) {
        if (!same_name(name, to_string(game))) continue;
        read.game = game;
        return;
    }
    if (!name.empty() && name != "auto")
        problems.push_back("the setting `extkit.game` is " + code(name) + "; write `as2`, `goh` or `auto`");
}

void Settings::set_level(const std::string& rule, const std::string& word) {
    const LevelSetting setting = read_level_setting(rule, word);
    if (!setting.knows_rule) {
        problems.push_back("the setting `extkit.rules` names " + code(rule) + ", which is no rule");
    } else if (!setting.knows_level) {
        problems.push_back("the level of " + code(rule) + " must be `off`, `note`, `warning` or `error`");
    } else {
        levels[rule] = setting.level;
    }
}

void Settings::add_base(std::string path) {
    // The check itself reports one that does not exist.
    const bool exists = path != auto_base && (is_folder(path) || is_file(path));
    if (const std::string why = exists ? why_no_base(path) : ""; !why.empty())
        problems.push_back("in the setting `extkit.bases`, " + why);
    read.bases.push_back(std::move(path));
}

std::string why_no_base(const std::string& path) {
    if (is_folder(path) ? is_home(path) || is_game_root(path) : is_file(path) && lower(path).ends_with(".pak"))
        return {};
    const std::string home = find_mod_folder(path);
    return "`" + path + "` is not a game, a mod or an archive; name the folder that holds `resource/`" +
           (home.empty() ? "" : ", which is `" + home + "`");
}

}  // namespace extkit::ide
