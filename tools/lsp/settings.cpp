#include "lsp/settings.hpp"

#include <utility>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "base/uri.hpp"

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

/// What the list `folders` sets for one of them alone.
Json own_section(const Json& section, const std::string& folder) {
    for (const Json& each : section["folders"].items()) {
        if (!folder.empty() && same_path(path_in(each["uri"]), folder)) return each["settings"];
    }
    return {};
}

std::string with_folders_filled_in(std::string path, const std::vector<NamedFolder>& folders, const std::string& own) {
    const auto fill = [&](const std::string& variable, const std::string& folder) {
        if (path.starts_with(variable)) path.replace(0, variable.size(), folder);
    };
    fill("${workspaceFolder}", own);
    for (const NamedFolder& folder : folders) fill(concat({"${workspaceFolder:", folder.name, "}"}), folder.path);
    return path;
}

}  // namespace

std::string path_in(const Json& uri) {
    const std::optional<std::string> path = path_of_uri(uri.text());
    return path ? absolute_path(*path) : "";
}

Settings read_settings(const Json& shared, const ReadOptions& given, const std::vector<NamedFolder>& folders,
                       const std::string& folder) {
    // Of two members with one name, the first is found.
    const Json own = own_section(shared, folder);
    Object members = own.members();
    members.insert(members.end(), shared.members().begin(), shared.members().end());
    const Json section(std::move(members));

    Settings settings{.read = given};
    const std::vector<std::string> bases = read_list(section, "bases", settings);
    if (!bases.empty()) settings.read.bases.clear();
    for (std::string& base : settings.read.bases) {
        if (base != "auto") base = absolute_path(base);
    }
    const std::string first = folders.empty() ? absolute_path(".") : folders.front().path;
    const std::string& start = own["bases"].is_null() ? first : folder;
    for (const std::string& base : bases) {
        const std::string path = with_folders_filled_in(base, folders, folder.empty() ? first : folder);
        settings.add_base(base == "auto" ? base : absolute_path(from_path(to_path(start) / to_path(path))));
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
