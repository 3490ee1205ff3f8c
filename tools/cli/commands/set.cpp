#include <algorithm>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/paths.hpp"
#include "cli/support/block_edits.hpp"
#include "cli/support/preview.hpp"
#include "cli/support/reading.hpp"
#include "cli/support/writing.hpp"
#include "extkit/document/edit.hpp"
#include "extkit/load/sheet.hpp"
#include "report/document/edits.hpp"

namespace extkit::cli {
namespace {

struct SetSettings {
    std::vector<std::string> paths;
    std::optional<std::string> query;
    ValueEdit edit;
    BlockRequest blocks;
    std::string sheet;
    std::optional<DecimalMark> decimal;
    bool preview = false;
    ReadOptions read;
    CheckOptions check;  ///< From `extkit.ext`.
    std::string format;
};

/// Whether the word in the place of the query is a further file or folder. A query that finds something stays one.
bool is_further_path(const SetSettings& settings, const Workspace& workspace) {
    if (!settings.query || settings.edit.values.size() < (settings.edit.times || settings.blocks.is_given() ? 1U : 2U))
        return false;
    const std::string path = plain_path(*settings.query);
    if (!is_file(path) && !is_folder(path) && !path.starts_with("res:/")) return false;
    const std::string& last = settings.paths.back();
    return names_many_files(workspace, last) || Query(*settings.query).find(workspace.read(last).root()).empty();
}

/// A shell puts all the files of `*.def` before the query, where the parser takes only one.
void take_further_paths(SetSettings& settings, const Workspace& workspace) {
    while (is_further_path(settings, workspace)) {
        settings.paths.push_back(plain_path(settings.query.value_or("")));
        settings.query = settings.edit.values.front();
        settings.edit.values.erase(settings.edit.values.begin());
    }
}

std::string sheet_usage_problem(const SetSettings& settings) {
    if (settings.query || settings.paths.size() > 1 || settings.edit.times || settings.edit.decimals ||
        !settings.edit.column.empty()) {
        return "--from takes one file or folder, and no query, value, column or factor";
    }
    return {};
}

std::string block_usage_problem(const SetSettings& settings, const Workspace& workspace) {
    const BlockRequest& blocks = settings.blocks;
    const ValueEdit& edit = settings.edit;
    if ((blocks.before || blocks.after) && (!blocks.text || blocks.removes))
        return "--before and --after go with --insert alone";
    if (!blocks.is_given()) return {};
    if (!edit.values.empty() || !edit.column.empty() || edit.times || edit.decimals || !settings.sheet.empty())
        return "--insert and --remove take no value, column, factor or sheet; put the text of --insert in quotes";
    if (settings.query) return {};
    if (blocks.removes || blocks.before || blocks.after) return "QUERY is required, to say which blocks";
    if (settings.paths.size() > 1 || names_many_files(workspace, settings.paths.front()))
        return "without a QUERY, --insert takes one file";
    return {};
}

std::string usage_problem(const SetSettings& settings, const Workspace& workspace) {
    if (std::string problem = block_usage_problem(settings, workspace); !problem.empty()) return problem;
    if (!settings.sheet.empty()) return sheet_usage_problem(settings);
    if (!settings.query && !settings.blocks.text) return "QUERY is required, unless --from names a sheet";
    if (settings.decimal) return "--decimal goes with --from; --decimals rounds";
    const Query query(settings.query.value_or(""));
    if (settings.query && !query.ok()) return "the query " + code(query.text()) + " is wrong: " + query.error();
    const std::string& first = settings.paths.front();
    for (const std::string& path : settings.paths) {
        if (!settings.edit.into.empty() && !path.starts_with("res:"))
            return "with --into, name the file as the game does, such as `res:/properties/human.ext`";
        if (root_key(path, settings.read) != root_key(first, settings.read))
            return code(first) + " and " + code(path) + " are not in the same mod; change one mod at a time";
    }
    return settings.blocks.is_given() ? "" : settings.edit.error();
}

/// The mod of --into is the top layer, so that a copy that it has already is the one to edit.
std::optional<Workspace> open(SetSettings& settings, Console& console) {
    const std::string& mod = settings.edit.into;
    const std::string& path = settings.paths.front();
    const std::string& top = !mod.empty() && is_folder(mod) && path.starts_with("res:") ? mod : path;
    std::optional<Project> project =
        can_open(console, top, settings.read) ? open_project(console, top, settings.read) : std::nullopt;
    if (!project) return std::nullopt;
    settings.check = std::move(project->check);
    return workspace_for(console, top, project->read);
}

/// Nothing, after saying why, if the sheet cannot be opened.
std::optional<EditPlan> plan_from_sheet(const SetSettings& settings, const Workspace& workspace, Console& console) {
    std::optional<std::string> csv;
    if (settings.sheet == "-") {
        csv = read_input(console);
    } else if (auto contents = read_from_disk(settings.sheet, Limits().file_bytes); contents.error.empty()) {
        csv = std::move(contents.bytes);
    } else {
        console.fail(Status::unusable, "cannot open the sheet " + code(settings.sheet) + ": " + contents.error);
    }
    if (!csv) return std::nullopt;
    return plan_sheet(workspace, settings.paths.front(), *csv,
                      {.name = settings.sheet == "-" ? "<stdin>" : settings.sheet,
                       .decimal = settings.decimal,
                       .shared = settings.edit.shared,
                       .into = settings.edit.into});
}

/// Nothing, after saying why, if the file cannot be opened.
std::optional<EditPlan> plan_from_query(const SetSettings& settings, const Workspace& workspace, const Query& query,
                                        Console& console) {
    const std::string& path = settings.paths.front();
    const bool is_many = settings.paths.size() > 1 || names_many_files(workspace, path);
    if (!is_many && !read_document(console, workspace, path)) return std::nullopt;
    if (settings.blocks.is_given()) {
        return plan_blocks(workspace, settings.paths, settings.query.value_or(""), settings.blocks,
                           {settings.edit.shared, settings.edit.into, settings.check});
    }
    if (is_many) return plan_edits(workspace, settings.paths, query, settings.edit);
    return plan_edit(workspace, path, query, settings.edit);
}

Status write(const EditPlan& plan, Console& console) {
    Transaction transaction;
    for (const ChangedFile& file : plan.files) add_change(transaction, file);
    if (has_errors(commit(transaction, console))) return Status::unusable;
    for (const ChangedFile& file : plan.files) {
        const bool is_copy = file.source != file.target;
        console.note(is_copy ? fmt::format("wrote {}, a changed copy of {}", file.target, file.source)
                             : "wrote " + file.target);
    }
    return Status::ok;
}

std::string preview(const EditPlan& plan, const Output& out) {
    std::string text;
    for (const ChangedFile& file : plan.files)
        text += diff_for(out, file.target, file.before, file.after, !is_file(file.target));
    return text;
}

Status set(SetSettings settings, Console& console) {
    if (settings.paths.front() == "-")
        return console.fail(Status::unusable, "standard input cannot be edited in place");
    const std::optional<Workspace> workspace = open(settings, console);
    if (!workspace) return Status::unusable;
    take_further_paths(settings, *workspace);
    if (const std::string problem = usage_problem(settings, *workspace); !problem.empty()) {
        return console.fail(Status::unusable, problem, "`extkit set --help` has examples");
    }
    const Query query(settings.query.value_or(""));
    const std::optional<EditPlan> planned = settings.sheet.empty()
                                                ? plan_from_query(settings, *workspace, query, console)
                                                : plan_from_sheet(settings, *workspace, console);
    if (!planned) return Status::unusable;
    // With an archive unread, the wrong version of a file might be the one that is edited.
    if (print_findings(console, workspace->findings()) != Status::ok) return Status::failed;

    const EditPlan& plan = *planned;
    std::vector<Unreached> unreached;
    if (settings.query && !settings.blocks.is_given()) unreached = find_unreached(*workspace, query, plan);
    Status status = print_findings(console, plan.findings);
    if (!settings.preview) status = std::max(status, write(plan, console));
    if (plan.ok() && plan.files.empty())
        console.note(settings.sheet.empty() ? "the values are already as asked" : "the sheet asks for no change");

    if (settings.format == "json") {
        console.out.write(edit_json(plan, unreached, status == Status::ok && !settings.preview && !plan.files.empty()));
    } else if (status == Status::ok) {
        console.out.write(settings.preview ? preview(plan, console.out) : changes_text(plan));
        (settings.preview ? console.err : console.out).write(effects_text(plan) + unreached_text(unreached));
    }
    return status;
}

}  // namespace

void add_set(Command& program) {
    Command& command = program.add_command("set", "Change values and blocks in files, and no other byte");
    auto& settings = command.settings<SetSettings>();
    command.describe(
        "Give new values, a column and a factor, a sheet, or blocks to insert or remove. If any change cannot be made, "
        "none is. `extkit get` shows what a query finds.");
    const auto take_paths = [&settings](std::string_view word) {
        settings.paths = expand_wildcards(plain_path(word));
        return joined_arguments_problem(word);
    };
    command.add(Parameter::Kind::argument, "PATHS", {}, "The files or folders to change", take_paths, false).required();
    command.argument("QUERY", settings.query, "Which blocks").required(false);
    command.argument("VALUE", settings.edit.values, "All their new values, or the one for --column").required(false);
    command.option(
        "--column", "N|NAME", settings.edit.column,
        "One value of each block, from 1, or by name: speed, animation or turn in a gait row; distance, mask, "
        "value, speed, playback, upper or lower in a strafe row");
    command.option("--times", "X", settings.edit.times, "Multiply the column; strafe playback follows `speed`");
    command.option("--decimals", "N", settings.edit.decimals, "Round what --times gives");
    command.option("--insert", "TEXT", settings.blocks.text,
                   "Add blocks at the end of each block, or without a QUERY at the end of the file");
    command.flag("--before", settings.blocks.before, "Insert before each block instead").excludes("--after");
    command.flag("--after", settings.blocks.after, "Insert after each block instead");
    command.flag("--remove", settings.blocks.removes, "Remove each block; with --insert, replace it");
    command.option("--from", "FILE", settings.sheet, "Write back the changed cells of a sheet from `get --format csv`");
    command.choice("--decimal", "MARK", settings.decimal, std::vector{DecimalMark::point, DecimalMark::comma},
                   "The sheet's decimal mark, if a number such as 1,250 leaves a doubt");
    command.flag("--diff", settings.preview, "Show the change and write nothing");
    command.option("--into", "MOD", settings.edit.into, "Copy a res:/ file into this mod, and change the copy");
    command.flag("--shared", settings.edit.shared, "Change text in macros and included files too, for all their users");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format);
    command.example("extkit set human.ext \"chassis[foot]/run/walk\" 6 1.8 400");
    command.example("extkit set human.ext \"chassis[foot]/*/*\" --column speed --times 0.9 --diff");
    command.example("extkit set human.ext \"chassis[foot]\" --insert \"{Injured 0.5}\"");
    command.example("extkit set human.ext \"chassis[foot]/swim\" --remove");
    command.example("extkit set res:/properties/human.ext mass 80 --base game --into my_mod");
    command.example("extkit set my_mod --from sheet.csv --base game");
    command.on_run([&settings](Console& console) { return set(settings, console); });
}

}  // namespace extkit::cli
