#include "report/locomotion/speeds.hpp"

#include <algorithm>

namespace extkit {
namespace {

bool passes(const std::vector<std::string>& wanted, std::string_view name) {
    return wanted.empty() || std::find(wanted.begin(), wanted.end(), name) != wanted.end();
}

bool passes(const SpeedFilter& filter, Method method, Gait mode) {
    if (!passes(filter.methods, to_string(method))) return false;
    return passes(filter.modes, to_string(mode)) ||
           (mode == Gait::bow && passes(filter.modes, to_string(Gait::assault)));
}

GaitSpeed speed_of(const FootUnit& unit, Method method, Gait mode) {
    GaitSpeed speed{method, mode, unit.chassis.speed(method, mode), unit.scales.at(method, mode)};
    if (const GaitRow* row = unit.chassis.find(method, mode)) {
        speed.animation = row->animation;
        speed.turn = row->turn;
        speed.rate = playback_rate(*row, speed.scale.value);
    }
    return speed;
}

}  // namespace

void add_speeds(UnitSpeeds& speeds, const FootUnit& unit, const SpeedFilter& filter) {
    speeds.injured = unit.chassis.injured;
    speeds.quadruped = unit.chassis.quadruped;
    for (const Method method : {Method::run, Method::crawl, Method::swim}) {
        for (const Gait mode : modes_of(method)) {
            if (passes(filter, method, mode)) speeds.rows.push_back(speed_of(unit, method, mode));
        }
    }
    if (!passes(filter.methods, "strafe")) return;
    for (std::size_t i = 0; i < std::min(unit.chassis.strafe.size(), max_strafe_rows); ++i) {
        const StrafeRow& row = unit.chassis.strafe[i];
        const StrafeScales& scales = unit.scales.strafe[i];
        if (!passes(filter.modes, to_string(row.direction))) continue;
        speeds.strafe.push_back(
            {row, scales, playback_rate(row, scales.upper.value), playback_rate(row, scales.lower.value)});
    }
}

void add_speeds(UnitSpeeds& speeds, const VehicleChassis& chassis, const SpeedFilter& filter) {
    if (!passes(filter.methods, "vehicle")) return;
    VehicleSpeed vehicle{.type = chassis.type,
                         .starting = chassis.starting,
                         .ordered = {{Gait::slow, chassis.speeds.slow},
                                     {Gait::normal, chassis.speeds.normal},
                                     {Gait::fast, chassis.speeds.fast}},
                         .max_speed = chassis.drive.max_speed,
                         .turn = chassis.drive.turn_rate()};
    std::erase_if(vehicle.ordered, [&](const auto& each) { return !passes(filter.modes, to_string(each.mode)); });
    if (!vehicle.ordered.empty()) speeds.vehicles.push_back(std::move(vehicle));
}

std::string source_text(const AnimationScale& scale) {
    return scale.clip.empty() ? std::string(to_string(scale.source)) : scale.clip;
}

}  // namespace extkit
