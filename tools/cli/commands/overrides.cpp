#include "cli/commands.hpp"
#include "cli/support/reading.hpp"
#include "cli/support/sessions.hpp"
#include "report/jobs/jobs.hpp"

namespace extkit::cli {
namespace {

struct OverridesSettings {
    std::string path = ".";
    std::string old_base;
    ReadOptions read;
    std::string format;
};

Status show_overrides(const OverridesSettings& settings, Console& console) {
    if (!settings.old_base.empty() && !can_open(console, settings.old_base, {})) return Status::unusable;
    std::optional<CheckSession> session = open_session(console, settings.path, settings.read);
    if (!session) return Status::unusable;
    const Loaded<Overrides> found = find_overrides(*session, settings.path, settings.old_base);
    console.out.write(settings.format == "json"
                          ? overrides_json(found.value)
                          : overrides_text(found.value, !settings.old_base.empty(), console.out.colour()));
    return print_findings(console, found.findings);
}

}  // namespace

void add_overrides(Command& program) {
    Command& command = program.add_command("overrides", "List the files that hide others, and what is lost by that");
    auto& settings = command.settings<OverridesSettings>();
    command.describe(
        "A file replaces the whole file at its path in the game or an earlier mod. To see what two mods do to each "
        "other, give "
        "the first as the last --base.");
    command.argument("PATH", settings.path, "The mod, or a part of it; by default the current folder").required(false);
    command.option("--was", "DIR", settings.old_base,
                   "The game before a patch: list the patch's changes that the mod undoes");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format);
    command.example("extkit overrides second_mod --base GAME --base first_mod");
    command.example("extkit overrides my_mod --base GAME --was OLD_GAME");
    command.on_run([&settings](Console& console) { return show_overrides(settings, console); });
}

}  // namespace extkit::cli
