#include "load/write/models.hpp"

namespace extkit::test {

double Dice::positive() {
    const auto whole = static_cast<double>(1 + below(99));
    const double parts = flip() ? 100 : 101;
    return flip() ? whole : whole + static_cast<double>(below(100)) / parts;
}

std::string Dice::text() {
    static const std::vector<std::string> pieces = {"a", "x1", " ",  "\"",       "\\",         "\n",  "\r", "\t",
                                                    "{", "}",  "<",  "(",        ")",          ";",   "%x", "=",
                                                    "'", "##", "12", "\xD0\xB6", "(define \"", "true"};
    std::string text;
    for (std::size_t count = 1 + below(4); count > 0; --count) text += pieces[below(pieces.size())];
    // No string can have a backslash before `t`.
    return text.find("\\t") == std::string::npos ? text : "\\";
}

FootChassis random_foot_chassis(Dice& dice) {
    FootChassis chassis{.injured = dice.flip() ? 1 : dice.any_number(), .quadruped = dice.flip()};
    for (const Method method : {Method::run, Method::crawl, Method::swim}) {
        for (const Gait mode : modes_of(method)) {
            if (dice.flip()) chassis.rows.push_back({method, mode, dice.positive(), dice.positive(), dice.positive()});
        }
    }
    chassis.strafe = dice.list(0, max_strafe_rows, [&] {
        return StrafeRow{static_cast<StrafeDirection>(dice.below(4)),
                         dice.positive(),
                         static_cast<std::int64_t>(dice.below(9)),
                         -static_cast<std::int64_t>(dice.below(9)),
                         dice.positive(),
                         dice.positive(),
                         dice.text(),
                         dice.text()};
    });
    return chassis;
}

std::vector<VehicleChassis> random_vehicle(Dice& dice) {
    std::vector<VehicleChassis> all = {{.type = "wheel"}, {.type = "airborne"}};
    all.resize(1 + dice.below(2));
    all[dice.below(all.size())].starting = true;
    const auto number = [&] { return dice.positive(); };
    for (VehicleChassis& chassis : all) {
        chassis.speeds = {number(), number(), number()};
        chassis.drive = {number(),
                         number(),
                         number(),
                         number(),
                         number(),
                         number(),
                         number(),
                         number(),
                         number(),
                         number(),
                         number(),
                         number(),
                         number(),
                         number(),
                         number(),
                         dice.list(1, 5, number),
                         dice.list(1, 5, number)};
    }
    return all;
}

Vitality random_vitality(Dice& dice) {
    const auto factor = [&] { return DamageFactor{dice.flip() ? "head" : "left arm", dice.any_number()}; };
    Vitality vitality{.health = {dice.positive(), dice.positive(), dice.any_number()},
                      .stamina = {.max = dice.positive(), .current = dice.positive()},
                      .damage = dice.list(0, 2, factor),
                      .direct_damage = dice.list(0, 2, factor),
                      .blast_damage = dice.flip() ? 1 : dice.positive()};
    double load = 0;
    for (double& each : vitality.stamina.loads) each = load += dice.positive();
    for (auto& row : vitality.stamina.rates) {
        for (double& rate : row) rate = dice.any_number();
    }
    for (std::size_t gait = 0; gait < gait_count; ++gait) {
        if (dice.flip())
            vitality.stamina.limits.push_back({static_cast<Gait>(gait), -dice.positive(), dice.positive()});
    }
    return vitality;
}

}  // namespace extkit::test
