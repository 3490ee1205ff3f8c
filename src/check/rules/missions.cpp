// What the schema cannot say of missions. The words that these checks look for are their arguments there.

#include "check/rules/missions.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/missions.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"
#include "files/layers.hpp"

namespace extkit {
namespace {

bool is_check_argument(Node value, std::span<const std::string> arguments) {
    return std::ranges::any_of(arguments, [&](const std::string& word) { return value.is(word); });
}

bool lies_in_argument_folder(const BlockContext& at) {
    return std::ranges::any_of(at.check.arguments,
                               [&](const std::string& folder) { return at.root.path.starts_with(folder); });
}

std::string_view mode_of_mission(const BlockContext& at) {
    const std::string_view name = name_of(at.root.path);
    return name.substr(0, name.rfind('.'));
}

/// A mission in the given folder is named for its game mode.
void read_mission_mode(BlockContext& at) {
    const Binding* mode = at.binding("game mode");
    if (mode != nullptr && lies_in_argument_folder(at)) at.walk.yield_as(*mode, at.block, mode_of_mission(at));
}

/// The arguments are a mode, and the clips that its maps need.
void read_mode_clips(BlockContext& at) {
    const Binding* clip = at.binding("map clip");
    const std::span<const std::string> arguments = at.check.arguments;
    if (clip == nullptr || arguments.empty() || arguments.front() != mode_of_mission(at)) return;
    for (const std::string& name : arguments.subspan(1)) at.walk.yield_as(*clip, at.block, name);
}

void check_single_player_command(BlockContext& at) {
    if (at.walk.reports() && lies_in_argument_folder(at))
        raise(at.root.reader, mission_rule("single-player-command"), at.block,
              Message("`{}` does not work in multiplayer", at.block.key()));
}

/// `{xform zl 90 scale 2}` holds numbers, and the words that are the arguments.
void check_transform_words(BlockContext& at) {
    if (!at.walk.reports() || Reader::has_error(at.block)) return;
    for (const Node value : at.block.values()) {
        if (value.kind() != Node::Kind::word || is_check_argument(value, at.check.arguments)) continue;
        const std::vector<std::string_view> known(at.check.arguments.begin(), at.check.arguments.end());
        Reader::Report report = raise(at.root.reader, value_rule("unknown-value"), value,
                                      Message("`{}` does not take `{}`", at.block.key(), value.text()));
        report.help("expected " + listed(known)).suggest(known);
        if (Diagnostic* diagnostic = diagnostic_of(report)) diagnostic->effect = Effect::fatal;
    }
}

/// The kind of name that a quoted block in `triggers` seems to declare.
std::string_view kind_in_trigger_list(Node block) {
    if (block.blocks().empty()) return "variable";
    const bool has_command = (*block.blocks().begin()).items().front().kind() == Node::Kind::string;
    return has_command && !block["actions"] ? "function" : "trigger";
}

void check_trigger_list(BlockContext& at) {
    for (const Node block : at.block.blocks()) {
        const bool is_quoted = block.items().front().kind() == Node::Kind::string;
        const std::string_view kind = is_quoted ? kind_in_trigger_list(block) : "key of `Helpers`";
        if (const Binding* binding = at.binding(kind)) at.walk.yield_from(*binding, block);
        if (kind == "trigger" || !at.walk.reports() || Reader::has_error(block)) continue;
        const Reader::Report report =
            raise(at.root.reader, mission_rule("misplaced-declaration"), block,
                  Message("`{}` is written like a {}, but stands in `triggers`", block.key(), kind));
        // One include in the wrong place brings many.
        if (Diagnostic* diagnostic = diagnostic_of(report))
            diagnostic->group = concat({kind, "\n", diagnostic->place.name()});
    }
}

/// The value is a key of the shape that the argument names.
void check_term_name(BlockContext& at) {
    const Node type = at.block.value(0);
    const Shape* terms = at.check.arguments.empty() ? nullptr : at.root.run.schema().shape(at.check.arguments.front());
    if (terms != nullptr && type) at.walk.check_word(*terms, type);
}

/// The `type` beside a `name` says which kind of name it is.
void read_name_by_type(BlockContext& at) {
    const Node type = at.walk.outer_block()["type"].value(0);
    for (const Binding* binding : at.check.bindings) {
        if (type.is(binding->label)) at.walk.yield_from(*binding, at.block);
    }
}

/// The command's selector must have more than the filters that are the arguments.
void check_narrow_selector(BlockContext& at) {
    const Node selector = at.block["selector"];
    const auto is_too_little = [&](Node filter) { return is_check_argument(filter, at.check.arguments); };
    if (!at.walk.reports() || selector.blocks().empty() ||
        !std::all_of(selector.blocks().begin(), NodeRange::Iterator(), is_too_little))
        return;
    Reader::Report report = raise(at.root.reader, mission_rule("bad-selector"), selector,
                                  Message("`{}` is said to end the game if it selects by `{}` alone", at.block.key(),
                                          (*selector.blocks().begin()).key()));
    // Released missions do it, so it may hold for only some builds of the game.
    report.severity(Severity::note);
    if (Diagnostic* diagnostic = diagnostic_of(report)) diagnostic->effect = Effect::fatal;
}

/// The arguments are a state, and the types of entity that are never in it.
void check_state_of_type(BlockContext& at) {
    const std::span<const std::string> arguments = at.check.arguments;
    if (!at.walk.reports() || arguments.empty() || !at.block.value(0).is(arguments.front())) return;
    const Node type = at.walk.outer_block()["type"].value(0);
    if (!is_check_argument(type, arguments.subspan(1))) return;
    raise(at.root.reader, mission_rule("bad-selector"), at.block.value(0),
          Message("the state `{}` selects nothing of the type `{}`", arguments.front(), type.text()))
        .help("a wreck is `not operatable`");
}

void check_group_filter(BlockContext& at) {
    if (!at.walk.reports()) return;
    raise(at.root.reader, mission_rule("bad-selector"), at.block,
          Message("a plain selector ignores `{}`", at.block.key()))
        .help("write `{source advanced}`, and move it into the `include` of a `group`");
}

/// A folder `mod/` beside a map or a mission.
void check_map_mod_folders(ModContext& mod) {
    std::set<const Folder*> seen;
    std::set<const File*> firsts;
    for (const RootSymbols* root : mod.all_roots) {
        const bool is_scene = root->kind != nullptr && (root->kind->name == "mission" || root->kind->name == "map");
        if (is_scene && seen.insert(root->file->folder).second) firsts.insert(root->file);
    }
    for (const RootSymbols* root : mod.roots) {
        if (!firsts.contains(root->file)) continue;
        if (mod.run.layers().find_folder(index_path("mod", root->file->folder->path)) != nullptr)
            mod.raise(mission_rule("map-mod-folder"), *root, "the folder `mod/` of this map may overwrite the game");
    }
}

constexpr BlockRule mission_block_rules[] = {
    {"mission mode", read_mission_mode},
    {"mode clips", read_mode_clips},
    {"single player", check_single_player_command},
    {"transform", check_transform_words},
    {"triggers", check_trigger_list},
    {"trigger condition", check_trigger_condition},
    {"term name", check_term_name},
    {"name by type", read_name_by_type},
    {"narrow selector", check_narrow_selector},
    {"state of type", check_state_of_type},
    {"group filter", check_group_filter},
};

}  // namespace

Topic mission_topic() {
    return {.rules = {mission_rules}, .check_mod = check_map_mod_folders, .block_rules = mission_block_rules};
}

}  // namespace extkit
