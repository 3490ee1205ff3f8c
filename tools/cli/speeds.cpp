#include "report/locomotion/speeds.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/reading.hpp"
#include "cli/scales.hpp"
#include "expand/tree.hpp"
#include "load/locomotion/foot_chassis.hpp"
#include "load/locomotion/locomotion.hpp"
#include "load/locomotion/unit.hpp"
#include "load/locomotion/vehicle_chassis.hpp"
#include "workspace/store.hpp"

namespace extkit::cli {
namespace {

constexpr std::string_view soldier_path = "res:/properties/human.ext";

struct SpeedsSettings {
    std::vector<std::string> paths;
    SpeedFilter filter;
    std::vector<ScaleChoice> scales;
    ReadOptions read;
    std::string format;
};

/// What one file holds. `is_unit` is about the file, whatever the filter lets pass.
struct Reading {
    bool is_unit = false;
    UnitSpeeds speeds;
    std::vector<Finding> findings;
};

/// Reads the units of one workspace.
struct UnitReader {
    const SpeedsSettings& settings;
    const Workspace& workspace;
    AnimationList animations;
    std::optional<Game> game = detail::Access::store(workspace).game();  ///< Nothing if the files do not tell.

    [[nodiscard]] Reading read(const Document& document) const {
        Reader reader(document);
        const Node block = unit_block(document);

        const Game rules = game ? *game : guess_game(block);
        std::optional<FootUnit> foot = read_foot_unit(reader, block, animations, rules);
        const std::vector<VehicleChassis> vehicle = read_vehicle_chassis(reader, block, rules);

        UnitSpeeds speeds{.file = document.file(), .game = to_string(rules)};
        if (foot) {
            apply_choices(settings.scales, animations, foot->scales);
            add_speeds(speeds, *foot, settings.filter);
            // A row that is written but cannot be read must not pass for one that is not written.
            std::erase_if(speeds.rows, [&](const GaitSpeed& row) {
                return !row.animation && writes_row(block, row.method, row.mode);
            });
        }
        for (const VehicleChassis& chassis : vehicle) add_speeds(speeds, chassis, settings.filter);
        Loaded<UnitSpeeds> loaded = reader.finish(std::move(speeds));
        return {foot || !vehicle.empty(), std::move(loaded.value), std::move(loaded.findings)};
    }
};

bool is_whole_mod(const std::string& folder) {
    if (folder.starts_with("res:")) return false;
    constexpr std::string_view signs[] = {"resource", "mod.info", "properties", "set", "entity"};
    return same_name(name_of(absolute_path(folder)), "resource") ||
           std::any_of(std::begin(signs), std::end(signs),
                       [&](auto name) { return !find_entry(folder, name).empty(); });
}

std::vector<Reading> read_folder(const UnitReader& reader, const std::string& folder) {
    std::vector<std::string> files = reader.workspace.files(folder);
    std::erase_if(files, [](const std::string& file) {
        return !lower(file).ends_with(".def") && !lower(file).ends_with(".ext");
    });
    std::vector<Reading> readings(files.size());
    for_each_parallel(files.size(), 0,
                      [&](std::size_t i) { readings[i] = reader.read(reader.workspace.read(files[i])); });

    if (is_whole_mod(folder) && reader.workspace.contains(soldier_path)) {
        Reading soldier = reader.read(reader.workspace.read(soldier_path));
        soldier.speeds.inherited = true;
        const auto is_soldier = [&](const Reading& each) { return each.speeds.file == soldier.speeds.file; };
        if (std::none_of(readings.begin(), readings.end(), is_soldier))
            readings.insert(readings.begin(), std::move(soldier));
    }
    // Whatever is wrong with other files is for `check`, unless it may hide a unit.
    std::erase_if(readings, [](const Reading& each) {
        return !each.is_unit && !(lower(each.speeds.file).ends_with(".def") && has_errors(each.findings));
    });
    return readings;
}

/// Tells of a fault that many units share once, and of at most a screenful or two, errors first.
Status print_some_findings(Console& console, std::vector<Finding> findings) {
    constexpr std::size_t most = 20;
    std::set<std::tuple<std::string, std::uint32_t, std::string>> seen;
    std::vector<Finding> distinct;
    for (Finding& each : findings) {
        if (seen.emplace(each.location.file, each.location.offset, each.message).second)
            distinct.push_back(std::move(each));
    }
    if (distinct.size() <= most) return print_findings(console, distinct);

    std::stable_sort(distinct.begin(), distinct.end(),
                     [](const auto& a, const auto& b) { return a.severity > b.severity; });
    const Status status = print_findings(console, std::span(distinct).first(most));
    console.note(
        fmt::format("{} not shown; `extkit check` lists them all", counted(distinct.size() - most, "more finding")));
    return status;
}

Status add_path(const SpeedsSettings& settings, const std::string& path, std::vector<UnitSpeeds>& units,
                Console& console) {
    const std::optional<Workspace> workspace = open_workspace(console, path, settings.read);
    if (!workspace) return Status::unusable;
    const UnitReader reader{settings, *workspace, read_animations(console, *workspace)};
    if (!has_sequences(console, settings.scales, reader.animations)) return Status::unusable;

    std::vector<Reading> readings;
    const bool is_many =
        is_folder(path) || (path != "-" && !workspace->contains(path) && !workspace->files(path).empty());
    if (is_many) {
        readings = read_folder(reader, path);
    } else if (const std::optional<Document> document = read_document(console, *workspace, path)) {
        readings.push_back(reader.read(*document));
    } else {
        return Status::unusable;
    }

    std::vector<Finding> findings = workspace->findings();
    bool found = false;
    for (Reading& reading : readings) {
        found = found || reading.is_unit;
        findings.insert(findings.end(), reading.findings.begin(), reading.findings.end());
        if (!reading.speeds.empty()) units.push_back(std::move(reading.speeds));
    }
    const Status status = print_some_findings(console, std::move(findings));
    if (found || status != Status::ok) return status;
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
        "layer has it, and is otherwise taken as 1. For a whole mod, the soldier that it inherits is shown too.");
    command.argument("PATH", settings.paths, "A file, a folder, or - for standard input");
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
    command.on_run([&settings](Console& console) { return speeds(settings, console); });
}

}  // namespace extkit::cli
