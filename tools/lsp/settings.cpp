#include "lsp/settings.hpp"

#include <fmt/format.h>

#include "base/disk.hpp"

namespace extkit::lsp {
namespace {

using ide::Settings;

std::vector<std::string> read_list(const Json& section, std::string_view name, Settings& settings) {
    const Json& list = section[name];
    std::vector<std::string> words;
    for (const Json& item : list.items()) {
        if (!item.text().empty()) words.push_back(item.text());
    }
    // Lua cannot distinguish an empty list from an empty table.
    const bool is_absent = list.is_null() || (list.kind() == Json::Kind::object && list.members().empty());
    if (!is_absent && (list.kind() != Json::Kind::array || words.size() != list.items().size()))
        settings.problems.push_back(fmt::format("the setting `extkit.{}` must be a list of texts", name));
    return words;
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
    settings.set_game(section["game"].text());
    for (std::string& flag : read_list(section, "flags", settings)) settings.read.flags.push_back(std::move(flag));
    settings.excludes = read_list(section, "exclude", settings);
    for (const Json::Member& rule : section["rules"].members()) settings.set_level(rule.name, rule.value.text());
    return settings;
}

}  // namespace extkit::lsp
