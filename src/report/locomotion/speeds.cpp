#include "report/locomotion/speeds.hpp"

#include <algorithm>
#include <utility>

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

}  // namespace

std::vector<UnitSpeeds> filter_speeds(std::span<const UnitSpeeds> units, const SpeedFilter& filter) {
    std::vector<UnitSpeeds> shown;
    for (UnitSpeeds unit : units) {
        std::erase_if(unit.rows, [&](const GaitSpeed& row) { return !passes(filter, row.method, row.mode); });
        std::erase_if(unit.strafe, [&](const StrafeSpeed& strafe) {
            return !passes(filter.methods, "strafe") || !passes(filter.modes, to_string(strafe.row.direction));
        });
        for (VehicleSpeed& vehicle : unit.vehicles)
            std::erase_if(vehicle.ordered,
                          [&](const auto& each) { return !passes(filter.modes, to_string(each.mode)); });
        std::erase_if(unit.vehicles, [&](const VehicleSpeed& vehicle) {
            return !passes(filter.methods, "vehicle") || vehicle.ordered.empty();
        });
        if (is_on_foot(unit) || !unit.vehicles.empty()) shown.push_back(std::move(unit));
    }
    return shown;
}

bool has_stock(const UnitSpeeds& unit) {
    const auto is_compared = [](const auto& row) { return row.stock.has_value(); };
    return std::ranges::any_of(unit.rows, is_compared) || std::ranges::any_of(unit.strafe, is_compared);
}

std::string source_text(const AnimationScale& scale) {
    return scale.clip.empty() ? std::string(to_string(scale.source)) : scale.clip;
}

}  // namespace extkit
