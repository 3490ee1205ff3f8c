#include "check/rules/vehicles.hpp"

#include "diagnostics/rules/locomotion.hpp"
#include "document/reporting.hpp"
#include "expand/tree.hpp"
#include "load/locomotion/unit.hpp"
#include "load/locomotion/vehicle_chassis.hpp"

namespace extkit {
namespace {

struct Parts {
    Node speed;  ///< The last one.
    Node drive;  ///< The last one.
    bool drive_has_speeds = false;
    bool has_turn_time = false;
};

Parts parts_of(const std::vector<ChassisBlock>& blocks, std::string_view type) {
    Parts parts;
    for (const ChassisBlock& each : blocks) {
        if (each.type != type) continue;
        for (const Node key : each.block.blocks()) {
            if (key.is("speed")) parts.speed = key;
            if (!key.is("locomotion")) continue;
            parts.drive = key;
            parts.drive_has_speeds = parts.drive_has_speeds || key["slow"] || key["normal"] || key["fast"];
            parts.has_turn_time = parts.has_turn_time || key["turntime"];
        }
    }
    return parts;
}

/// A template's speeds are defaults, which a unit is meant to override.
bool is_written_out(Node speed) {
    return detail::Access::data(speed).frame == 0;
}

void check_speeds(Reader& reader, const Parts& parts, Game game) {
    constexpr const Rule& rule = locomotion_rule("discarded-speeds");
    if (!parts.speed || !is_written_out(parts.speed) || parts.drive_has_speeds) return;
    if (game == Game::goh) {
        raise(reader, rule, parts.speed, "Gates of Hell ignores `speed`, so this vehicle moves at 5, 10 and 20 km/h")
            .help("move Slow, Normal and Fast into the Locomotion block");
    } else if (parts.drive.id() > parts.speed.id()) {
        raise(reader, rule, parts.speed, "these speeds are lost, since a `Locomotion` block follows")
            .help("move this block after the last Locomotion")
            .note(parts.drive, "this sets them to 0.45, 0.67 and 0.92 of `MaxSpeed`");
    }
}

}  // namespace

void check_vehicle(Reader& reader, Node unit, std::optional<Game> game, bool whole) {
    const std::size_t before = problem_count(reader);
    const std::vector<VehicleChassis> all = read_vehicle_chassis(reader, unit, game ? *game : guess_game(unit));
    if (all.empty()) return;
    // A misspelt key may be the one that is missing.
    const bool is_complete = whole && problem_count(reader) == before;

    const std::vector<ChassisBlock> blocks = chassis_blocks(unit);
    for (const VehicleChassis& chassis : all) {
        const Parts parts = parts_of(blocks, chassis.type);
        // A `speed` block that stands before `Locomotion` is lost in either game.
        if (is_complete || game != Game::goh) check_speeds(reader, parts, game.value_or(Game::as2));
        if (is_complete && chassis.type == "track" && parts.drive && !parts.has_turn_time) {
            raise(reader, locomotion_rule("missing-turn-time"), parts.drive,
                  "this tracked vehicle has no `TurnTime`, so it spins at 360 degrees a second");
        }
    }
}

}  // namespace extkit
