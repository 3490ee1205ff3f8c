#include <cmath>
#include <initializer_list>

#include "runtime/locomotion/tables.hpp"

namespace extkit::detail {
namespace {

// Within these bounds no product or quotient of the runtime can overflow.
constexpr double largest = 1e12;
constexpr double smallest_divisor = 1e-12;

/// Keeps the first value that is out of range.
class Validator {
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

    void require(bool holds, const std::string& error) {
        if (!holds && error_.empty()) error_ = error;
    }

    [[nodiscard]] const std::string& error() const { return error_; }

private:
    std::string error_;
};

void inspect_gaits(Validator& validator, const FootUnit& unit) {
    for (const Method method : {Method::run, Method::crawl, Method::swim}) {
        for (const Gait mode : modes_of(method)) {
            const GaitRow* row = unit.chassis.find(method, mode);
            if (!row) continue;
            const std::string of = " of " + std::string(to_string(method)) + "." + std::string(to_string(mode));
            validator.not_negative("the speed" + of, row->speed);
            if (row->animation != 0) validator.divisor("the animation speed" + of, row->animation);
            validator.not_negative("the turn rate" + of, row->turn);
            validator.any("the animation scale" + of, {unit.scales.at(method, mode).value});
        }
    }
    validator.not_negative("the injured factor", unit.chassis.injured);
}

void inspect_strafe(Validator& validator, const FootUnit& unit) {
    validator.require(unit.chassis.strafe.size() <= max_strafe_rows, "there are more than 6 strafe rows");
    for (const StrafeRow& row : unit.chassis.strafe) {
        validator.not_negative("the speed of a strafe row", row.speed);
        validator.any("a value of a strafe row", {row.distance, row.playback});
    }
    for (const StrafeScales& scales : unit.scales.strafe) {
        validator.any("the animation scale of a strafe row", {scales.upper.value, scales.lower.value});
    }
}

void inspect_vitality(Validator& validator, const Vitality& vitality) {
    const Stamina& stamina = vitality.stamina;
    validator.not_negative("the maximum of health", vitality.health.max);
    validator.any("a value of health", {vitality.health.current, vitality.health.regeneration});
    validator.not_negative("the maximum of stamina", stamina.max);
    validator.any("the current stamina", {stamina.current});
    for (const double load : stamina.loads) validator.any("a load", {load});
    for (const auto& rates : stamina.rates) {
        for (const double rate : rates) validator.any("a rate of stamina", {rate});
    }
    for (const StaminaLimit& limit : stamina.limits) validator.any("a limit of stamina", {limit.lower, limit.upper});
}

void inspect_perks(Validator& validator, const Perks& perks) {
    validator.not_negative("the speed perk", perks.speed);
    validator.divisor("the stamina perk", perks.stamina);
    validator.not_negative("the stamina_regeneration perk", perks.stamina_regeneration);
    validator.divisor("the health perk", perks.health);
    validator.any("the health_regeneration perk", {perks.health_regeneration});
}

}  // namespace

std::string validation_error(const FootUnit& unit) {
    Validator validator;
    inspect_gaits(validator, unit);
    inspect_strafe(validator, unit);
    inspect_vitality(validator, unit.vitality);
    inspect_perks(validator, unit.perks);
    return validator.error();
}

}  // namespace extkit::detail
