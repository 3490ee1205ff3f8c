#include "extkit/check/rename.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/preview.hpp"
#include "cli/support/reading.hpp"
#include "cli/support/sessions.hpp"
#include "cli/support/writing.hpp"
#include "report/jobs/jobs.hpp"

namespace extkit::cli {
namespace {

struct RenameSettings {
    std::string kind;
    std::string before;
    std::string after;
    std::string path = ".";
    bool diff = false;
    ReadOptions read;
    std::string format;
};

Status report_obstacles(std::span<const Finding> obstacles, Console& console) {
    constexpr std::size_t most_shown = 20;
    for (const Finding& obstacle : obstacles.first(std::min(obstacles.size(), most_shown))) {
        if (obstacle.location.file.empty()) console.fail(Status::failed, obstacle.message, obstacle.help);
        if (!obstacle.location.file.empty()) print_findings(console, std::span(&obstacle, 1));
    }
    if (obstacles.size() > most_shown) console.note("and " + counted(obstacles.size() - most_shown, "more obstacle"));
    console.note("nothing was changed");
    return Status::failed;
}

void preview_rename(const RenamePlan& plan, Console& console) {
    for (const ChangedFile& file : plan.changed)
        console.out.write(diff_for(console.out, file.target, file.before, file.after));
    for (const ChangedFile& file : plan.moved) console.out.write(diff_for_move(console.out, file));
}

Status run_rename(const RenameSettings& settings, Console& console) {
    std::optional<CheckSession> session = open_session(console, settings.path, settings.read);
    if (!session) return Status::unusable;
    const Loaded<RenamePlan> plan =
        plan_rename(*session, settings.kind, settings.before, settings.after, settings.path);
    const bool is_json = settings.format == "json";
    if (!plan.ok()) {
        if (is_json) console.out.write(rename_json(plan.value, false));
        return report_obstacles(plan.findings, console);
    }
    print_findings(console, plan.findings);
    if (!settings.diff) {
        Transaction transaction;
        add_change(transaction, plan.value);
        if (has_errors(commit(transaction, console))) return Status::unusable;
    }
    if (settings.diff && !is_json) {
        preview_rename(plan.value, console);
    } else {
        console.out.write(is_json ? rename_json(plan.value, !settings.diff) : rename_text(plan.value));
    }
    return Status::ok;
}

}  // namespace

void add_rename(Command& program) {
    Command& command =
        program.add_command("rename", "Rename an entity, an item, a macro or any other name, with all its uses");
    auto& settings = command.settings<RenameSettings>();
    command.describe(
        "The files, wrecks, icons and texts that are named after it follow. All files change or none. It refuses, with "
        "status 1, "
        "if the new name is taken, a use is pasted from pieces, or a base uses the name.");
    command.argument("KIND", settings.kind,
                     "What it is, as `extkit refs` shows: entity, item, trigger, macro, file and so on");
    command.argument("FROM", settings.before, "The name that it has");
    command.argument("TO", settings.after, "The name that it gets");
    command
        .argument("PATH", settings.path,
                  "The mod, or for a name of a mission or an entity its file; by default the current folder")
        .required(false);
    command.flag("--diff", settings.diff, "Show what would change, and change nothing");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format);
    command.example("extkit rename entity buggy kart my_mod --base GAME --diff");
    command.example("extkit rename zone yard depot my_mod/resource/map/single/ford/0.mi");
    command.on_run([&settings](Console& console) { return run_rename(settings, console); });
}

}  // namespace extkit::cli
