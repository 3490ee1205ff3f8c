#include "extkit/check/project.hpp"

#include <array>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/driver/levels.hpp"
#include "diagnostics/rules/project.hpp"
#include "document/reporting.hpp"
#include "expand/tree.hpp"
#include "workspace/installation.hpp"
#include "workspace/store.hpp"

namespace extkit {
namespace {

constexpr std::int64_t newest_version = 1;
constexpr std::array<std::string_view, 9> keys = {"Version", "Base", "Standalone", "Game",    "Flag",
                                                  "Exclude", "Rule", "Schema",     "Baseline"};

/// People paste Windows paths here, so a backslash is a separator and never an escape.
std::string path_text(Node value) {
    std::string_view spelling = detail::spelling_of(value);
    if (value.kind() == Node::Kind::string) spelling = spelling.substr(1, spelling.size() - 2);
    std::string path = to_utf8(spelling);
    std::ranges::replace(path, '\\', '/');
    return path;
}

class ProjectReader {
public:
    ProjectReader(const Workspace& folder, const std::string& file, const ReadOptions& given)
        : folder_(folder), given_(given), reader_(folder.read(file)), project_{.file = file, .read = given} {}

    Loaded<Project> read() {
        for (const Node block : reader_.document().root().blocks()) {
            if (!block.is("Project")) {
                reader_.unknown_key(block, std::array<std::string_view, 1>{"Project"});
            } else if (is_readable(block["Version"])) {
                for (const Node setting : block.blocks()) read_setting(setting);
            }
        }
        return reader_.finish(std::move(project_));
    }

private:
    Reader::Report refuse(Node at, std::string message) {
        return raise(reader_, project_rule("bad-settings"), at, std::move(message));
    }

    bool is_readable(Node version) {
        if (reader_.integer(version.value(0)).value_or(newest_version) <= newest_version) return true;
        refuse(version, "these settings are for a later release of extkit").help("update extkit");
        return false;
    }

    void read_setting(Node setting) {
        const auto takes_names = [&](std::size_t most, std::string_view shape) {
            return reader_.count(setting, 1, most, shape) &&
                   std::ranges::all_of(setting.values(), [&](Node value) { return reader_.name(value).has_value(); });
        };
        constexpr auto many = static_cast<std::size_t>(-1);
        if (setting.is("Base")) {
            if (takes_names(many, "{Base \"folder\"}"))
                std::ranges::for_each(setting.values(), [&](Node value) { add_base(value); });
        } else if (setting.is("Standalone")) {
            project_.read.standalone = reader_.count(setting, 0, 0, "{Standalone}");
        } else if (setting.is("Game")) {
            if (takes_names(1, "{Game goh}")) set_game(setting.value(0));
        } else if (setting.is("Flag")) {
            if (takes_names(many, "{Flag \"mp\"}"))
                std::ranges::transform(setting.values(), std::back_inserter(project_.read.flags), &Node::text);
        } else if (setting.is("Exclude")) {
            if (takes_names(many, "{Exclude \"backup\"}"))
                std::ranges::transform(setting.values(), std::back_inserter(project_.check.excludes), path_text);
        } else if (setting.is("Rule")) {
            if (reader_.count(setting, 2, 2, "{Rule \"name\" off}")) set_level(setting.value(0), setting.value(1));
        } else if (setting.is("Schema")) {
            const std::string path = takes_names(1, "{Schema \"file\"}") ? own_file(setting.value(0)) : "";
            if (!path.empty()) project_.check.schemas.push_back(folder_.read(path));
        } else if (setting.is("Baseline")) {
            if (takes_names(1, "{Baseline \"file\"}")) project_.baseline = own_file(setting.value(0));
        } else if (!setting.is("Version")) {
            reader_.unknown_key(setting, keys);
        }
    }

    void add_base(Node value) {
        if (!given_.bases.empty() || given_.standalone) return;
        const std::string written = path_text(value);
        if (written == "auto") return project_.read.bases.push_back(written);
        // Even querying a network path makes Windows connect to its host.
        if (written.starts_with("//")) {
            refuse(value, "a base in this file cannot be a network path").help("name it with --base");
            return;
        }
        const std::string path = from_path((to_path(parent_of(project_.file)) / to_path(written)).lexically_normal());
        const std::string target = lower(real_path(path));
        if (target.empty()) {
            refuse(value, "there is no " + code(path))
                .help("a relative path starts at this file; --base replaces the bases that are named here");
        } else if (is_folder(path) ? is_home(path) || name_of(target) == "resource" : target.ends_with(".pak")) {
            project_.read.bases.push_back(path);
        } else {
            refuse(value, code(path) + " is not a game, a mod or an archive")
                .help("name the folder that holds `resource/`");
        }
    }

    void set_game(Node value) {
        if (value.is("as2") || value.is("goh")) {
            project_.read.game = given_.game.value_or(value.is("as2") ? Game::as2 : Game::goh);
        } else {
            refuse(value, "unknown game " + code(value.text())).help("write `as2` or `goh`");
        }
    }

    void set_level(Node name, Node level) {
        const LevelSetting setting = read_level_setting(name.text(), level.text());
        if (!setting.knows_rule) {
            refuse(name, "there is no rule " + code(name.text()))
                .severity(Severity::warning)
                .help("`extkit explain` lists the rules")
                .suggest(std::array{nearest_rule(name.text())});
        }
        project_.check.levels[name.text()] = setting.level;
        if (!setting.knows_level)
            refuse(level, "unknown level " + code(level.text())).help("write `off`, `note`, `warning` or `error`");
    }

    /// The file is looked up in the folder's own index, so a path cannot escape the folder.
    std::string own_file(Node value) {
        if (const File* file = detail::Access::store(folder_).layers().find_file(path_text(value)))
            return detail::Store::path_of(*file);
        refuse(value, fmt::format("there is no {} in this folder or below it", code(path_text(value))))
            .severity(Severity::warning)
            .help("check the path");
        return {};
    }

    const Workspace& folder_;
    const ReadOptions& given_;
    Reader reader_;
    Project project_;
};

}  // namespace

Loaded<Project> load_project(std::string_view path, const ReadOptions& given) {
    const TreeLayout tree = find_tree(path);
    const std::string folder = tree.home.empty() ? tree.root : tree.home;
    const std::string file = find_part(folder, "extkit.ext");
    if (file.empty()) return {{.read = given}, {}};
    const Spelling spelling(path);
    const Workspace own(detail::Store::Sources{std::make_shared<DiskFolder>(folder, spelling)});
    return ProjectReader(own, spelling(file), given).read();
}

}  // namespace extkit
