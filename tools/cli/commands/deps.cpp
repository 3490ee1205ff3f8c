#include "base/disk.hpp"
#include "cli/commands.hpp"
#include "cli/support/reading.hpp"
#include "cli/support/sessions.hpp"
#include "report/jobs/jobs.hpp"

namespace extkit::cli {
namespace {

struct DepsSettings {
    std::string path;
    bool unused = false;
    ReadOptions read;
    std::string format;
};

Status show_dependencies(const DepsSettings& settings, Console& console) {
    if (settings.unused && settings.format == "dot") return console.fail(Status::unusable, "--unused has no graph");
    if (!settings.unused && is_folder(settings.path))
        return console.fail(Status::unusable, "name the file whose needs you want to see",
                            "for a folder, --unused lists what nothing needs");
    std::optional<CheckSession> session = open_session(console, settings.path, settings.read);
    if (!session) return Status::unusable;
    const bool is_json = settings.format == "json";
    if (settings.unused) {
        const UnusedFiles files = find_unused(*session, settings.path);
        console.out.write(is_json ? unused_json(files) : unused_text(files, console.out.colour()));
        return Status::ok;
    }
    const Loaded<Dependencies> found = find_dependencies(*session, settings.path);
    if (print_findings(console, found.findings) != Status::ok) return Status::unusable;
    const std::string& root = found.value.files.empty() ? settings.path : found.value.files.front().needed_by;
    console.out.write(is_json                    ? dependencies_json(found.value)
                      : settings.format == "dot" ? dependencies_dot(root, found.value)
                                                 : dependencies_text(root, found.value, console.out.colour()));
    return Status::ok;
}

}  // namespace

void add_deps(Command& program) {
    Command& command = program.add_command("deps", "List the files that a unit needs, or those that nothing needs");
    auto& settings = command.settings<DepsSettings>();
    command.describe("It follows includes and names under every flag, down to meshes, materials and textures.");
    command.argument("PATH", settings.path, "A file; with --unused, a mod or one of its folders");
    command.flag("--unused", settings.unused, "List the files that nothing reaches, with their sizes");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format, {"dot"});
    command.example("extkit deps my_mod/resource/entity/t34/t34.def --base GAME");
    command.example("extkit deps my_mod --unused --base GAME");
    command.on_run([&settings](Console& console) { return show_dependencies(settings, console); });
}

}  // namespace extkit::cli
