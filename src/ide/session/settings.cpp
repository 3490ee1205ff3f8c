#include "ide/session/settings.hpp"

#include "base/text.hpp"
#include "check/driver/levels.hpp"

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

}  // namespace extkit::ide
