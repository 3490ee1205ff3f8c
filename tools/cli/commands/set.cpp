#include <algorithm>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/preview.hpp"
#include "cli/support/reading.hpp"
#include "cli/support/writing.hpp"
#include "extkit/document/edit.hpp"
#include "report/document/edits.hpp"

namespace extkit::cli {
namespace {

struct SetSettings {
    std::string file;
    std::string query;
    ValueEdit edit;
    bool preview = false;
    ReadOptions read;
    std::string format;
};

std::string usage_problem(const SetSettings& settings, const Query& query) {
    if (!query.ok()) return "the query " + code(settings.query) + " is wrong: " + query.error();
    if (settings.file == "-") return "standard input cannot be edited in place";
    if (!settings.edit.into.empty() && !settings.file.starts_with("res:")) {
        return "with --into, name the file as the game does, such as `res:/properties/human.ext`";
    }
    return settings.edit.error();
}

/// The mod of --into is the top layer, so that a copy that it has already is the one to edit.
std::optional<Workspace> open(const SetSettings& settings, Console& console) {
    const std::string& mod = settings.edit.into;
    return open_workspace(console, !mod.empty() && is_folder(mod) ? mod : settings.file, settings.read);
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

Status set(const SetSettings& settings, Console& console) {
    const Query query(settings.query);
    if (const std::string problem = usage_problem(settings, query); !problem.empty()) {
        return console.fail(Status::unusable, problem, "`extkit set --help` has examples");
    }
    const std::optional<Workspace> workspace = open(settings, console);
    if (!workspace || !read_document(console, *workspace, settings.file)) return Status::unusable;
    // With an archive unread, the wrong version of a file might be the one that is edited.
    if (print_findings(console, workspace->findings()) != Status::ok) return Status::failed;

    const EditPlan plan = plan_edit(*workspace, settings.file, query, settings.edit);
    const std::vector<Unreached> unreached = find_unreached(*workspace, query, plan);
    Status status = print_findings(console, plan.findings);
    if (!settings.preview) status = std::max(status, write(plan, console));
    if (plan.ok() && plan.files.empty()) console.note("the values are already as asked");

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
    Command& command = program.add_command("set", "Change values in a file, and no other byte");
    auto& settings = command.settings<SetSettings>();
    command.describe(
        "Give new values, or a column and a factor. If any value cannot be changed, none is. `extkit get` shows what a "
        "query finds.");
    command.argument("FILE", settings.file, "The file to change");
    command.argument("QUERY", settings.query, "Which blocks");
    command.argument("VALUE", settings.edit.values, "All their new values, or the one for --column").required(false);
    command.option(
        "--column", "N|NAME", settings.edit.column,
        "One value of each block, from 1, or by name: speed, animation or turn in a gait row; distance, mask, "
        "value, speed, playback, upper or lower in a strafe row");
    command.option("--times", "X", settings.edit.times, "Multiply the column; strafe playback follows `speed`");
    command.option("--decimals", "N", settings.edit.decimals, "Round what --times gives");
    command.flag("--diff", settings.preview, "Show the change and write nothing");
    command.option("--into", "MOD", settings.edit.into, "Copy a res:/ file into this mod, and change the copy");
    command.flag("--shared", settings.edit.shared,
                 "Change values in macros and included files too, for all their users");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format);
    command.example("extkit set human.ext \"chassis[foot]/run/walk\" 6 1.8 400");
    command.example("extkit set human.ext \"chassis[foot]/*/*\" --column speed --times 0.9 --diff");
    command.example("extkit set res:/properties/human.ext mass 80 --base game --into my_mod");
    command.on_run([&settings](Console& console) { return set(settings, console); });
}

}  // namespace extkit::cli
