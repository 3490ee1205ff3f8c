#include "load/locomotion/vehicle_chassis.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/locomotion.hpp"
#include "document/reporting.hpp"
#include "load/locomotion/unit.hpp"

namespace extkit {
namespace {

constexpr std::string_view chassis_types[] = {"foot",     "wheel",      "track",   "water",        "railway",
                                              "airborne", "helicopter", "torpedo", "human_carrier"};

constexpr std::string_view speed_keys[] = {"Slow", "Normal", "Fast"};
constexpr double OrderedSpeeds::*speed_numbers[] = {&OrderedSpeeds::slow, &OrderedSpeeds::normal, &OrderedSpeeds::fast};

/// Reads one number of a drive or of its ordered speeds.
void read_quantity(Reader& reader, Node key, double& target) {
    static constexpr std::string_view never_negative[] = {
        "MaxSpeed", "MaxSpeedAtMaxTurn", "StartTime", "BrakeTime", "StopTime", "TurnTime", "Slow", "Normal", "Fast"};
    if (!read_number(reader, key, target) || target > 0) return;
    if (target < 0 ? !key_index(key, never_negative) : !key.is("turntime")) return;
    raise(reader, locomotion_rule("bad-drive-value"), key.value(0),
          target < 0 ? Message("`{}` is negative", key.key())
                     : Message("`{}` is 0, so a full circle takes no time", key.key()));
}

void judge_gears(Reader& reader, Node block, const std::vector<double>& gears) {
    constexpr std::size_t most_gears = 5;
    // A value a little above 1 is a deliberate overdrive, but no real share is as high as this.
    constexpr double surely_a_speed = 3;
    constexpr const Rule& rule = locomotion_rule("bad-gears");

    const auto falling = std::adjacent_find(gears.begin(), gears.end(), std::greater_equal<>());
    if (gears.empty() || gears.size() > most_gears) {
        raise(reader, rule, gears.empty() ? block : block.value(most_gears),
              Message("`{}` lists {}, and the game takes 1 to 5", block.key(), counted(gears.size(), "gear")));
    } else if (falling != gears.end()) {
        const auto at = static_cast<std::size_t>(falling - gears.begin());
        raise(reader, rule, block.value(at + 1),
              Message("the gear {} is not above the {} before it", block.value(at + 1).text(), block.value(at).text()));
    } else if (gears.back() >= surely_a_speed) {
        const Node top = block.value(gears.size() - 1);
        raise(reader, rule, top, Message("the gear {} looks like km/h, but is a share of `MaxSpeed`", top.text()));
    }
}

void read_gears(Reader& reader, Node block, std::vector<double>& target) {
    std::vector<double> gears;
    for (const Node value : block.values()) {
        const auto gear = reader.number(value);
        if (!gear) return;
        gears.push_back(*gear);
    }
    if (Reader::has_error(block)) return;
    judge_gears(reader, block, gears);
    target = std::move(gears);
}

void read_drive(Reader& reader, Node block, VehicleChassis& chassis, Game game) {
    Drive& drive = chassis.drive;
    drive.origin = block.id();
    for (const Node key : block.blocks()) {
        const auto index = key_index(key, drive_keys);
        const auto speed = index ? std::nullopt : key_index(key, speed_keys);
        if (index && *index < std::size(drive_numbers)) {
            read_quantity(reader, key, drive.*drive_numbers[*index]);
        } else if (key.is("gears") || key.is("reargears")) {
            read_gears(reader, key, key.is("gears") ? drive.gears : drive.rear_gears);
        } else if (speed && game == Game::goh) {
            read_quantity(reader, key, chassis.speeds.*speed_numbers[*speed]);
        } else if (speed) {
            raise(reader, entity_rule("other-game-key"), key,
                  Message("only Gates of Hell takes `{}` inside `Locomotion`", key.key()))
                .help("move it to a {speed} block after Locomotion, or pass --game goh if that is the game");
        } else if (!index) {
            reader.unknown_key(key, drive_keys, Severity::warning);
        }
    }
    if (game == Game::as2) chassis.speeds = {drive.max_speed * 0.45, drive.max_speed * 0.67, drive.max_speed * 0.92};
}

void read_speeds(Reader& reader, Node block, OrderedSpeeds& speeds) {
    for (const Node key : block.blocks()) {
        if (const auto index = key_index(key, speed_keys)) {
            read_quantity(reader, key, speeds.*speed_numbers[*index]);
        } else {
            reader.unknown_key(key, speed_keys, Severity::warning);
        }
    }
}

void report_unknown_type(Reader& reader, const ChassisBlock& chassis) {
    const Node type = chassis.block.value(0);
    if (!reader.name(type)) return;
    raise(reader, locomotion_rule("unknown-chassis-type"), type, Message("`{}` is not a type of chassis", type.text()))
        .suggest(chassis_types);
}

VehicleChassis& chassis_for(std::vector<VehicleChassis>& all, const ChassisBlock& block) {
    const auto same = std::find_if(all.begin(), all.end(), [&](const auto& each) { return each.type == block.type; });
    if (same != all.end()) return *same;
    return all.emplace_back(VehicleChassis{.type = block.type, .origin = block.block.id()});
}

void mark_starting(std::vector<VehicleChassis>& all, Node parent) {
    const Node current = parent["chassismanager"]["current"].value(0);
    const auto named = std::find_if(all.begin(), all.end(), [&](const auto& each) { return current.is(each.type); });
    (named != all.end() ? *named : all.back()).starting = true;
}

}  // namespace

Game guess_game(Node parent) {
    for (const ChassisBlock& each : chassis_blocks(parent)) {
        for (const Node key : each.block.blocks()) {
            if (key.is("locomotion") && (key["slow"] || key["normal"] || key["fast"])) return Game::goh;
        }
    }
    return Game::as2;
}

std::vector<VehicleChassis> read_vehicle_chassis(Reader& reader, Node parent, Game game) {
    std::vector<VehicleChassis> all;
    for (const ChassisBlock& each : chassis_blocks(parent)) {
        if (each.type == "foot") continue;
        if (!each.type.empty() &&
            std::find(std::begin(chassis_types), std::end(chassis_types), each.type) == std::end(chassis_types)) {
            report_unknown_type(reader, each);
            continue;
        }
        VehicleChassis& chassis = chassis_for(all, each);
        for (const Node key : each.block.blocks()) {
            if (key.is("locomotion")) read_drive(reader, key, chassis, game);
            if (key.is("speed") && game == Game::as2) read_speeds(reader, key, chassis.speeds);
        }
    }
    if (!all.empty()) mark_starting(all, parent);
    return all;
}

}  // namespace extkit
