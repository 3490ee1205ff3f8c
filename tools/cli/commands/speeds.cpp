#include "report/locomotion/speeds.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/reading.hpp"
#include "cli/support/scales.hpp"

namespace extkit::cli {
namespace {

struct SpeedsSettings {
    std::vector<std::string> paths;
    SpeedFilter filter;
    std::vector<ScaleChoice> scales;
    ReadOptions read;
    std::string format;
};

/// Prints at most a screenful or two, errors first.
Status print_some_findings(Console& console, std::vector<Finding> findings) {
    constexpr std::size_t most = 20;
    if (findings.size() <= most) return print_findings(console, findings);

    std::stable_sort(findings.begin(), findings.end(),
                     [](const auto& a, const auto& b) { return a.severity > b.severity; });
    const Status status = print_findings(console, std::span(findings).first(most));
    console.note(
        fmt::format("{} not shown; `extkit check` lists them all", counted(findings.size() - most, "more finding")));
    return status;
}

Status add_path(const SpeedsSettings& settings, const std::string& path, std::vector<UnitSpeeds>& units,
                Console& console) {
    const std::optional<Workspace> workspace = open_workspace(console, path, settings.read);
    if (!workspace) return Status::unusable;
    SpeedOptions options{.animations = read_animations(console, *workspace)};
    if (!has_sequences(console, settings.scales, options.animations)) return Status::unusable;
    options.adjust_scales = [&](AnimationScales& scales) {
        apply_choices(settings.scales, options.animations, scales);
    };

    Loaded<SpeedTable> table;
    if (is_folder(path) || (path != "-" && !workspace->contains(path) && !workspace->files(path).empty())) {
        table = load_speeds(*workspace, path, options);
    } else if (const std::optional<Document> document = read_document(console, *workspace, path)) {
        table = load_speeds(*workspace, *document, options);
    } else {
        return Status::unusable;
    }

    std::ranges::move(filter_speeds(table.value.units(), settings.filter), std::back_inserter(units));
    const Status status = print_some_findings(console, std::move(table.findings));
    if (!table.value.units().empty() || status != Status::ok) return status;
    return console.fail(Status::failed, "there is no {Chassis} in " + (path == "-" ? "the input" : code(path)),
                        settings.read.bases.empty() ? "if it comes from the game, pass that with --base" : "");
}

Status speeds(const SpeedsSettings& settings, Console& console) {
    std::vector<UnitSpeeds> units;
    Status status = Status::ok;
    for (const std::string& path : settings.paths) status = std::max(status, add_path(settings, path, units, console));
    if (units.empty() && status == Status::unusable) return status;

    if (settings.format == "json") console.out.write(speeds_json(units));
    if (settings.format == "csv") console.out.write(speeds_csv(units));
    if (settings.format == "svg") console.out.write(speeds_svg(units));
    if (settings.format == "text") console.out.write(speeds_text(units, console.out.colour()));
    return units.empty() && status == Status::ok ? console.fail(Status::failed, "no row passes --method and --mode")
                                                 : status;
}

}  // namespace

void add_speeds(Command& program) {
    Command& command =
        program.add_command("speeds", "Show how fast soldiers and vehicles move, and how fast the legs play");
    auto& settings = command.settings<SpeedsSettings>();
    command.describe(
        "The playback rate of a row is Sa = S / A * As. As comes from the game's animation list where a "
        "layer has it, and is otherwise taken as 1. For a whole mod, the soldier that it inherits is shown too. "
        "With --base, each row stands beside that of the lowest layer, and its grip says whether the feet slide.");
    command.argument("PATH", settings.paths, "A unit, a breed, a folder, or - for standard input");
    command.option("--method", "METHOD", settings.filter.methods, "Show only these")
        .choices({"run", "crawl", "swim", "strafe", "vehicle"});
    command.option("--mode", "MODE", settings.filter.modes, "Show only these")
        .choices(
            {"sneak", "spot", "walk", "slow", "normal", "fast", "bow", "assault", "forth", "back", "left", "right"});
    add_scale_options(command, settings.scales);
    add_read_options(command, settings.read);
    add_format_option(command, settings.format, {"csv", "svg"});
    command.example("extkit speeds samples/human.ext --scale run.walk=0.48");
    command.example("extkit speeds my_mod --base GAME --method run --mode fast");
    command.example("extkit speeds my_mod --base GAME --method vehicle --format csv > vehicles.csv");
    command.example("extkit speeds res:/set/breed/my/rifleman.set --base GAME --base my_mod");
    command.on_run([&settings](Console& console) { return speeds(settings, console); });
}

}  // namespace extkit::cli
