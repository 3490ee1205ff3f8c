#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/move_settings.hpp"
#include "cli/support/reading.hpp"
#include "extkit/load/locomotion.hpp"
#include "report/locomotion/journey.hpp"

namespace extkit::cli {
namespace {

Status take_perks(const MoveSettings& settings, const Workspace& workspace, FootUnit& unit, Console& console) {
    std::optional<Document> breed = Document();
    if (!settings.breed.empty()) breed = read_document(console, workspace, settings.breed);
    if (!breed) return Status::unusable;

    const Loaded<Perks> perks = load_perks(*breed, workspace, settings.veterancy);
    if (!settings.breed.empty() && perks.ok() && !breed->root()["breed"]) {
        return console.fail(Status::failed, code(settings.breed) + " has no {breed} block",
                            "breeds are the files under set/breed/");
    }
    unit.perks = perks.value;
    for (const PerkChoice& choice : settings.perks) unit.perks.*choice.perk = choice.factor;
    return print_findings(console, perks.findings);
}

/// --terrain is a factor, or the name of a terrain in the unit's pather profile.
std::optional<double> terrain_factor(const std::string& terrain, const Workspace& workspace, const FootUnit& unit,
                                     Console& console) {
    if (double factor = 0; read_value(terrain, factor).empty()) {
        if (factor >= 0 && factor <= 1) return factor;
        console.fail(Status::unusable, "--terrain takes a factor from 0 to 1");
        return std::nullopt;
    }
    const std::string profile = unit.pather.empty() ? "human" : unit.pather;
    const TerrainFactors factors = load_terrain(workspace, profile).value;
    if (const auto found = factors.find(lower(terrain)); found != factors.end()) return found->second;

    std::vector<std::string_view> names;
    for (const auto& factor : factors) names.push_back(factor.first);
    console.fail(Status::unusable,
                 fmt::format("no layer gives the profile {} a terrain {}", code(profile), code(terrain)),
                 names.empty() ? "pass the game with --base, or give a factor such as 0.7" : "write " + listed(names));
    return std::nullopt;
}

Status report_journey(const MoveSettings& settings, const FootUnit& unit, const Situation& situation,
                      Console& console) {
    const Locomotion locomotion(unit);
    if (!locomotion.ok()) return console.fail(Status::failed, "this unit cannot move: " + locomotion.error());

    Vitals vitals = locomotion.start(settings.stamina, settings.health);
    Situation resting = situation;
    resting.moving = false;
    locomotion.advance(vitals, resting, settings.rest);

    const Journey journey = travel(locomotion, vitals, situation, settings.distance, strafe_request(settings));
    const auto turn_time =
        settings.turn ? time_to_turn(locomotion.motion(vitals, situation), *settings.turn) : std::nullopt;
    const JourneyReport report{unit, situation, journey, settings.turn, turn_time};
    console.out.write(settings.format == "json"  ? journey_json(report)
                      : settings.format == "svg" ? journey_svg(report)
                                                 : journey_text(report, console.out.colour()));

    if (settings.strafe && !journey.strafe) {
        console.note(settings.player ? "only the AI strafes, so the unit turns and moves as usual"
                                     : "no strafe row serves this move, so the unit turns and moves as usual");
    }
    if (settings.turn && !turn_time) console.note("the time to turn is not known, since the row has no turn rate");
    if (journey.arrived) return Status::ok;
    return console.fail(Status::failed, journey.time < Journey::longest ? "the unit never arrives, since its speed is 0"
                                                                        : "the unit does not arrive within 24 hours");
}

Status move(const MoveSettings& settings, Console& console) {
    if (!settings.order && !settings.gait && !settings.strafe) {
        return console.fail(Status::unusable, "--order or --gait is required", "for a sprint, add --order combat");
    }
    const std::optional<Workspace> workspace = open_workspace(console, settings.file, settings.read);
    const auto document = workspace ? read_document(console, *workspace, settings.file) : std::nullopt;
    if (!document) return Status::unusable;

    const AnimationList animations = read_animations(console, *workspace);
    Loaded<FootUnit> unit = load_foot_unit(*document, animations, workspace->game());
    const Status layers = print_findings(console, workspace->findings());
    if (print_findings(console, unit.findings) != Status::ok || layers != Status::ok) return Status::failed;

    if (!has_sequences(console, settings.scales, animations)) return Status::unusable;
    apply_choices(settings.scales, animations, unit.value.scales);
    if (const Status status = take_perks(settings, *workspace, unit.value, console); status != Status::ok)
        return status;
    const std::optional<double> terrain = terrain_factor(settings.terrain, *workspace, unit.value, console);
    if (!terrain) return Status::unusable;

    Situation situation = settings.situation;
    situation.gait = settings.gait.value_or(gait_for(settings.order.value_or(extkit::Order::combat)));
    situation.terrain = *terrain;
    return report_journey(settings, unit.value, situation, console);
}

}  // namespace

void add_move(Command& program) {
    Command& command =
        program.add_command("move", "Time a soldier over a distance, with his stamina and each change of gait");
    auto& settings = command.settings<MoveSettings>();
    command.describe(
        "The run is worked out from the files, by rules that are partly inferred, and without acceleration.");
    add_move_options(command, settings);
    command.example("extkit move samples/human.ext --distance 300 --order combat --load 25");
    command.example("extkit move res:/properties/human.ext --base GAME --distance 50 --order patrol --terrain swamp");
    command.example("extkit move samples/human.ext --distance 4 --strafe left");
    command.example("extkit move samples/human.ext --distance 300 --gait fast --format svg > run.svg");
    command.on_run([&settings](Console& console) { return move(settings, console); });
}

}  // namespace extkit::cli
