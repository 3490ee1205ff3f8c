#include <cmath>
#include <initializer_list>

#include "runtime/locomotion/tables.hpp"

namespace extkit::detail {
namespace {

// Within these bounds no product or quotient of the runtime can overflow.
constexpr double largest = 1e12;
constexpr double smallest_divisor = 1e-12;

/// Keeps the first value that is out of range.
class Inspection {
public:
    void any(const std::string& what, std::initializer_list<double> values) {
        for (const double value : values) require(std::abs(value) <= largest, what + " is too large, or not a number");
    }

    void not_negative(const std::string& what, double value) {
        any(what, {value});
        require(value >= 0, what + " is negative");
    }

    void divisor(const std::string& what, double value) {
        any(what, {value});
        require(value >= smallest_divisor, what + " is not above 0");
    }

    void require(bool holds, const std::string& fault) {
        if (!holds && fault_.empty()) fault_ = fault;
    }

    [[nodiscard]] const std::string& fault() const { return fault_; }

private:
    std::string fault_;
};

void inspect_gaits(Inspection& inspection, const FootUnit& unit) {
    for (const Method method : {Method::run, Method::crawl, Method::swim}) {
        for (const Gait mode : modes_of(method)) {
            const GaitRow* row = unit.chassis.find(method, mode);
            if (!row) continue;
            const std::string of = " of " + std::string(to_string(method)) + "." + std::string(to_string(mode));
            inspection.not_negative("the speed" + of, row->speed);
            if (row->animation != 0) inspection.divisor("the animation speed" + of, row->animation);
            inspection.not_negative("the turn rate" + of, row->turn);
            inspection.any("the animation scale" + of, {unit.scales.at(method, mode).value});
        }
    }
    inspection.not_negative("the injured factor", unit.chassis.injured);
}

void inspect_strafe(Inspection& inspection, const FootUnit& unit) {
    inspection.require(unit.chassis.strafe.size() <= max_strafe_rows, "there are more than 6 strafe rows");
    for (const StrafeRow& row : unit.chassis.strafe) {
        inspection.not_negative("the speed of a strafe row", row.speed);
        inspection.any("a value of a strafe row", {row.distance, row.playback});
    }
    for (const StrafeScales& scales : unit.scales.strafe) {
        inspection.any("the animation scale of a strafe row", {scales.upper.value, scales.lower.value});
    }
}

void inspect_vitality(Inspection& inspection, const Vitality& vitality) {
    const Stamina& stamina = vitality.stamina;
    inspection.not_negative("the maximum of health", vitality.health.max);
    inspection.any("a value of health", {vitality.health.current, vitality.health.regeneration});
    inspection.not_negative("the maximum of stamina", stamina.max);
    inspection.any("the current stamina", {stamina.current});
    for (const double load : stamina.loads) inspection.any("a load", {load});
    for (const auto& rates : stamina.rates) {
        for (const double rate : rates) inspection.any("a rate of stamina", {rate});
    }
    for (const StaminaLimit& limit : stamina.limits) inspection.any("a limit of stamina", {limit.lower, limit.upper});
}

void inspect_perks(Inspection& inspection, const Perks& perks) {
    inspection.not_negative("the speed perk", perks.speed);
    inspection.divisor("the stamina perk", perks.stamina);
    inspection.not_negative("the stamina_regeneration perk", perks.stamina_regeneration);
    inspection.divisor("the health perk", perks.health);
    inspection.any("the health_regeneration perk", {perks.health_regeneration});
}

}  // namespace

std::string fault_of(const FootUnit& unit) {
    Inspection inspection;
    inspect_gaits(inspection, unit);
    inspect_strafe(inspection, unit);
    inspect_vitality(inspection, unit.vitality);
    inspect_perks(inspection, unit.perks);
    return inspection.fault();
}

}  // namespace extkit::detail
