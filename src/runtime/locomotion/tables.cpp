#include "runtime/locomotion/tables.hpp"

#include <algorithm>

namespace extkit::detail {
namespace {

constexpr double injured_share = 0.3;

Gait under_cap(Gait asked, Cap cap) {
    if (asked == Gait::sneak || asked == Gait::spot || asked == Gait::walk) return asked;
    if (cap == Cap::walk) return Gait::walk;
    if (cap == Cap::slow) return Gait::slow;
    return cap == Cap::normal && asked == Gait::fast ? Gait::normal : asked;
}

Gait gait_in_use(Method method, Gait asked, Cap cap) {
    const Gait gait = under_cap(asked, cap);
    return method == Method::run ? gait : mode_of(method, gait);
}

Motion make_motion(const FootUnit& unit, Method method, Cap cap, Gait asked) {
    Motion motion;
    motion.gait = gait_in_use(method, asked, cap);
    if (motion.gait != gait_in_use(method, asked, Cap::fast)) {
        motion.cause = GaitCause::stamina;
    } else if (motion.gait != asked) {
        motion.cause = GaitCause::method;
    }
    motion.can_fire = asked != Gait::bow && method != Method::swim;
    motion.speed = unit.chassis.speed(method, motion.gait) * unit.perks.speed;
    if (const GaitRow* row = unit.chassis.find(method, motion.gait)) {
        motion.rate = playback_rate(*row, unit.scales.at(method, motion.gait).value).value_or(0) * unit.perks.speed;
        motion.turn = row->turn * unit.perks.speed;
    }
    return motion;
}

void add_motions(LocomotionTables& tables, const FootUnit& unit) {
    for (std::size_t gait = 0; gait < gait_count; ++gait) {
        tables.efforts[gait] = effort_of(static_cast<Gait>(gait));
        for (std::size_t method = 0; method < method_count; ++method) {
            for (std::size_t cap = 0; cap < cap_count; ++cap) {
                tables.motions[method][cap][gait] =
                    make_motion(unit, static_cast<Method>(method), static_cast<Cap>(cap), static_cast<Gait>(gait));
            }
        }
    }
}

void add_slopes(LocomotionTables& tables, const Stamina& stamina) {
    constexpr double narrowest = 1e-9;
    // A point that lies below an earlier one makes a step there, which keeps every piece finite.
    tables.loads = stamina.loads;
    for (std::size_t i = 1; i < tables.loads.size(); ++i)
        tables.loads[i] = std::max(tables.loads[i], tables.loads[i - 1]);

    for (std::size_t effort = 0; effort < effort_count; ++effort) {
        const auto& rates = stamina.rates[effort];
        auto& slopes = tables.slopes[effort];
        slopes.front() = {0, rates.front(), 0};
        slopes.back() = {0, rates.back(), 0};
        for (std::size_t i = 1; i < rates.size(); ++i) {
            const double width = std::max(tables.loads[i] - tables.loads[i - 1], narrowest);
            slopes[i] = {tables.loads[i - 1], rates[i - 1], (rates[i] - rates[i - 1]) / width};
        }
    }
}

void add_limit(LocomotionTables& tables, const StaminaLimit& limit) {
    const std::size_t place = tables.limit_count++;
    tables.limit_gaits[place] = limit.gait;
    for (std::size_t current = 0; current < gait_count; ++current) {
        auto& least = tables.least_stamina[current];
        least[place] = current == index_of(limit.gait) ? std::min(limit.lower, limit.upper) : limit.upper;
        if (place > 0) least[place] = std::min(least[place], least[place - 1]);
    }
}

void add_limits(LocomotionTables& tables, const std::vector<StaminaLimit>& limits) {
    for (std::size_t gait = gait_count; gait-- > 0;) {
        const auto last = std::find_if(limits.rbegin(), limits.rend(),
                                       [gait](const StaminaLimit& limit) { return index_of(limit.gait) == gait; });
        if (last != limits.rend()) add_limit(tables, *last);
    }
    tables.limit_gaits[tables.limit_count] = limits.empty() ? Gait::fast : Gait::slow;
}

}  // namespace

LocomotionTables make_tables(const FootUnit& unit) {
    LocomotionTables tables;
    tables.error = validation_error(unit);
    if (!tables.error.empty()) return tables;

    const Health& health = unit.vitality.health;
    const Stamina& stamina = unit.vitality.stamina;
    add_motions(tables, unit);
    add_slopes(tables, stamina);
    add_limits(tables, stamina.limits);
    tables.injured = unit.chassis.injured;
    tables.injured_below = health.max * injured_share;
    const double drain_step = Locomotion::update_interval / unit.perks.stamina;
    tables.stamina_steps = {drain_step, drain_step * unit.perks.stamina_regeneration};
    tables.health_step =
        health.regeneration * Locomotion::update_interval * unit.perks.health_regeneration / unit.perks.health;
    tables.max_stamina = stamina.max;
    tables.max_health = health.max;
    tables.first_stamina = stamina.current;
    tables.first_health = health.current;
    tables.strafe = unit.chassis.strafe;
    tables.strafe_scales = unit.scales.strafe;
    tables.speed_perk = unit.perks.speed;
    return tables;
}

}  // namespace extkit::detail
