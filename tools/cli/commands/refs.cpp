#include <algorithm>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/reading.hpp"
#include "cli/support/sessions.hpp"
#include "report/jobs/jobs.hpp"

namespace extkit::cli {
namespace {

struct RefsSettings {
    std::string name;
    std::string path = ".";
    std::string kind;
    ReadOptions read;
    std::string format;
};

Status show_references(const RefsSettings& settings, Console& console) {
    std::optional<CheckSession> session = open_session(console, settings.path, settings.read);
    if (!session) return Status::unusable;
    const std::vector<std::string> known = session->name_kinds();
    if (!settings.kind.empty() && std::ranges::count(known, lower(settings.kind)) == 0) {
        const std::vector<std::string_view> kinds(known.begin(), known.end());
        const std::string_view meant = closest(settings.kind, kinds);
        return console.fail(
            Status::unusable, "there is no kind of name " + code(settings.kind),
            meant.empty() ? "the kinds are " + listed(kinds, "and") : "did you mean " + code(meant) + "?");
    }
    const std::vector<NamePlaces> names = session->find_name(settings.name, settings.kind);
    console.out.write(settings.format == "json" ? references_json(names)
                                                : references_text(names, console.out.colour()));
    if (!names.empty()) return Status::ok;

    const std::vector<std::string> declared = session->declared_names(settings.kind);
    const std::string_view meant =
        closest(settings.name, std::vector<std::string_view>(declared.begin(), declared.end()));
    return console.fail(Status::failed, "nothing declares or uses " + code(settings.name),
                        meant.empty() ? "" : "did you mean " + code(meant) + "?");
}

}  // namespace

void add_refs(Command& program) {
    Command& command = program.add_command("refs", "Show where a name is declared and used");
    auto& settings = command.settings<RefsSettings>();
    command.describe(
        "It looks in the mod and in all its bases, through macros. A name is that of an entity, an item, a trigger, a "
        "macro, a "
        "file or anything else that files refer to.");
    command.argument("NAME", settings.name, "The name, or the end of a file's path");
    command.argument("PATH", settings.path, "The mod; by default the current folder").required(false);
    command.option("--kind", "KIND", settings.kind, "Only this kind of name, such as entity, item, macro or file");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format);
    command.example("extkit refs t34 my_mod --base GAME");
    command.example("extkit refs tank.ext my_mod --kind file");
    command.on_run([&settings](Console& console) { return show_references(settings, console); });
}

}  // namespace extkit::cli
