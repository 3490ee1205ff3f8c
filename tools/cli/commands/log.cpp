#include <algorithm>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/reading.hpp"
#include "extkit/check/game_log.hpp"
#include "extkit/document/folders.hpp"
#include "report/jobs/log_report.hpp"

namespace extkit::cli {
namespace {

struct LogSettings {
    std::string file;
    std::string mod;
    ReadOptions read;
    std::string format;
    bool all = false;
};

/// A warning that repeats every frame makes a log of gigabytes, and the crash is at its end.
std::optional<std::string> read_log_end(Console& console, const std::string& path) {
    constexpr std::size_t most_mebibytes = 16;
    if (!can_open(console, path, {})) return std::nullopt;
    const DiskStatus status = status_on_disk(path);
    if (status.kind != DiskStatus::Kind::file) {
        console.fail(Status::unusable, code(path) + " is not a file", "name the log here, and the mod with --mod");
        return std::nullopt;
    }
    std::string bytes(static_cast<std::size_t>(std::min<std::uint64_t>(status.size, most_mebibytes << 20U)), '\0');
    const std::uint64_t skipped = status.size - bytes.size();
    const FilePart part = read_part(path, skipped, bytes);
    if (!part.error.empty()) {
        console.fail(Status::unusable, fmt::format("cannot read {}: {}", code(path), part.error));
        return std::nullopt;
    }
    bytes.resize(part.size);
    if (skipped > 0) {
        console.note(fmt::format("the log is long, so only its last {} MiB are read and counted", most_mebibytes));
        if (const std::size_t end = bytes.find('\n'); end != std::string::npos) bytes.erase(0, end + 1);
    }
    return bytes;
}

std::optional<std::string> read_log_bytes(Console& console, const std::string& file, std::optional<Game> game) {
    if (file == "-") return read_input(console);
    if (!file.empty()) return read_log_end(console, file);
    const std::string found = find_game_log(game);
    if (found.empty()) {
        console.fail(Status::unusable, "cannot find a `game.log`",
                     "name it; it is `log/game.log` in the game's folder under `Documents/My Games`");
        return std::nullopt;
    }
    console.note("reading " + to_utf8(found));
    return read_log_end(console, found);
}

GameLog trace_log(Console& console, std::string_view bytes, std::string_view mod, const Project& project) {
    const Workspace workspace = workspace_for(console, mod, project.read);
    // What the mod's settings silence can still crash the game, so only its schemas are used.
    GameLog log(bytes, workspace, {.schemas = project.check.schemas});
    print_findings(console, workspace.findings());
    return log;
}

Status report_log(const LogSettings& settings, Console& console) {
    const std::string mod = !settings.mod.empty() ? settings.mod : find_mod_folder(".").empty() ? "res:/" : ".";
    std::optional<Project> project;
    if (mod != "res:/" || !settings.read.bases.empty() || !settings.read.root.empty()) {
        if (can_open(console, mod, settings.read)) project = open_project(console, mod, settings.read);
        if (!project) return Status::unusable;
    }
    const std::optional<std::string> bytes =
        read_log_bytes(console, settings.file, project ? project->read.game : settings.read.game);
    if (!bytes) return Status::unusable;
    if (const std::string_view wide = wide_encoding_of(*bytes); !wide.empty())
        return console.fail(Status::unusable, fmt::format("the log is in {}", wide), "save it as UTF-8");

    const GameLog log = project ? trace_log(console, *bytes, mod, *project) : GameLog(*bytes);
    console.out.write(settings.format == "json" ? log_as_json(log)
                                                : log_as_text(log, settings.all, console.out.colour()));
    return log.crash() != nullptr ? Status::failed : Status::ok;
}

}  // namespace

void add_log(Command& program) {
    Command& command = program.add_command("log", "Read the game's log, and find the mistake behind a crash");
    auto& settings = command.settings<LogSettings>();
    command.describe(
        "The files that a crash names are checked, whatever the baseline lists. The log's format is inferred from a "
        "few "
        "published excerpts, so lines that are not understood are kept as they are; --all shows them.");
    command.argument("FILE", settings.file, "A log, or - for standard input; by default the newest game.log")
        .required(false);
    command.option("--mod", "PATH", settings.mod,
                   "The mod that was played; by default the one around the current folder");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format);
    command.flag("--all", settings.all, "Show every message and finding");
    command.example("extkit log --mod my_mod --base auto");
    command.example("extkit log game.log --all");
    command.on_run([&settings](Console& console) { return report_log(settings, console); });
}

}  // namespace extkit::cli
