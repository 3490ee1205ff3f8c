#include "lsp/settings.hpp"

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "check/driver/levels.hpp"

namespace extkit::lsp {
namespace {

std::vector<std::string> read_list(const Json& section, std::string_view name, Settings& settings) {
    const Json& list = section[name];
    std::vector<std::string> words;
    for (const Json& item : list.items()) {
        if (!item.text().empty()) words.push_back(item.text());
    }
    // Lua cannot tell an empty list from an empty table.
    const bool is_absent = list.is_null() || (list.kind() == Json::Kind::object && list.members().empty());
    if (!is_absent && (list.kind() != Json::Kind::array || words.size() != list.items().size()))
        settings.problems.push_back(fmt::format("the setting `extkit.{}` must be a list of texts", name));
    return words;
}

void read_game(const std::string& name, Settings& settings) {
    for (const Game game : {Game::as2, Game::goh}) {
        if (!same_name(name, to_string(game))) continue;
        settings.read.game = game;
        return;
    }
    if (!name.empty() && name != "auto")
        settings.problems.push_back("the setting `extkit.game` is " + code(name) + "; write `as2`, `goh` or `auto`");
}

void read_level(const std::string& rule, const std::string& word, Settings& settings) {
    const LevelSetting setting = read_level_setting(rule, word);
    if (!setting.knows_rule) {
        settings.problems.push_back("the setting `extkit.rules` names " + code(rule) + ", which is no rule");
    } else if (!setting.knows_level) {
        settings.problems.push_back("the level of " + code(rule) + " must be `off`, `note`, `warning` or `error`");
    } else {
        settings.levels[rule] = setting.level;
    }
}

}  // namespace

Settings read_settings(const Json& section, const ReadOptions& given, const std::string& folder) {
    Settings settings{.read = given};
    const std::vector<std::string> bases = read_list(section, "bases", settings);
    if (!bases.empty()) settings.read.bases.clear();
    for (const std::string& base : bases)
        settings.read.bases.push_back(base == "auto" ? base : from_path(to_path(folder) / to_path(base)));
    for (std::string& base : settings.read.bases) {
        if (base != "auto") base = absolute_path(base);
    }
    if (!given.root.empty()) settings.read.root = absolute_path(given.root);
    settings.read.standalone = given.standalone || section["standalone"].is_true();
    read_game(section["game"].text(), settings);
    for (std::string& flag : read_list(section, "flags", settings)) settings.read.flags.push_back(std::move(flag));
    settings.excludes = read_list(section, "exclude", settings);
    for (const Json::Member& rule : section["rules"].members()) read_level(rule.name, rule.value.text(), settings);
    return settings;
}

}  // namespace extkit::lsp
