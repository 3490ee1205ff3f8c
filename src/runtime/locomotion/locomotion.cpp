#include "extkit/runtime/locomotion.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/locomotion/tables.hpp"

namespace extkit {
namespace {

using detail::Cap;
using detail::index_of;
using Tables = detail::LocomotionTables;

/// Like `std::clamp`, but what is not a number becomes `low`.
inline double within(double value, double low, double high) {
    const double raised = value > low ? value : low;
    return raised < high ? raised : high;
}

struct Restraint {
    Cap cap = Cap::fast;
    GaitCause cause = GaitCause::none;
};

/// The strictest of the speed caps that the caller's situation imposes.
inline Restraint stated_restraint(const Situation& situation) {
    if (situation.heavy_item) return {Cap::walk, GaitCause::heavy_item};
    if (situation.wounded) return {Cap::slow, GaitCause::wounded};
    if (situation.tired) return {Cap::slow, GaitCause::tired};
    if (situation.ground == Ground::easy) return {};
    return {situation.ground == Ground::hard ? Cap::normal : Cap::slow, GaitCause::ground};
}

inline const Motion& motion_under(const Tables& tables, const Situation& situation, Cap cap) {
    return tables.motions[index_of(situation.method)][index_of(cap)][index_of(situation.gait)];
}

inline Cap stamina_cap(const Vitals& vitals) {
    return detail::cap_of_limit[index_of(vitals.cap)];
}

inline Gait next_cap(const Tables& tables, double stamina, Gait current) {
    // The games have three limits, and a fixed count unrolls. A place without a limit asks for a stamina of 0.
    constexpr std::size_t usual_count = 3;
    const auto& least = tables.least_stamina[index_of(current)];
    std::size_t failed = 0;
    for (std::size_t i = 0; i < usual_count; ++i) failed += stamina < least[i] ? 1 : 0;
    while (failed >= usual_count && failed < tables.limit_count && stamina < least[failed]) ++failed;
    return tables.limit_gaits[failed];
}

inline double stamina_rate(const Tables& tables, Effort effort, double mass) {
    const double load = within(mass, tables.loads.front(), tables.loads.back());
    std::size_t reached = 1;
    for (std::size_t i = 1; i < tables.loads.size(); ++i) reached += load >= tables.loads[i] ? 1 : 0;
    const detail::Slope& slope = tables.slopes[index_of(effort)][reached];
    return slope.rate + (load - slope.from) * slope.per_kg;
}

/// Whether the situation imposes no cap, which is true of most units.
inline bool is_free(const Situation& situation) {
    return situation.ground == Ground::easy && situation.moving && !situation.tired && !situation.wounded &&
           !situation.heavy_item && !situation.down;
}

/// `free` is a compile-time constant, so that the common case is tested only once.
template <bool free>
inline void update(const Tables& tables, Vitals& vitals, const Situation& situation) {
    const Cap cap = free ? stamina_cap(vitals) : std::min(stated_restraint(situation).cap, stamina_cap(vitals));
    const Gait gait = motion_under(tables, situation, cap).gait;
    const Effort effort = free || situation.moving ? tables.efforts[index_of(gait)] : Effort::stay;
    const double rate = stamina_rate(tables, effort, situation.load);
    const double change = rate * tables.stamina_steps[rate >= 0 ? 1 : 0];
    vitals.stamina = within(vitals.stamina + change, 0, tables.max_stamina);
    vitals.health = within(vitals.health + tables.health_step, 0, tables.max_health);
    vitals.cap = next_cap(tables, vitals.stamina, vitals.cap);
}

inline bool is_injured(const Tables& tables, const Vitals& vitals, const Situation& situation) {
    return situation.wounded || vitals.health < tables.injured_below;
}

Motion hindered_motion(const Tables& tables, const Vitals& vitals, const Situation& situation) {
    const Restraint stated = stated_restraint(situation);
    Motion motion = motion_under(tables, situation, std::min(stated.cap, stamina_cap(vitals)));
    if (motion.cause == GaitCause::stamina && stated.cap <= stamina_cap(vitals)) motion.cause = stated.cause;
    if (situation.down) return {.gait = motion.gait, .cause = motion.cause};

    motion.can_fire = motion.can_fire && !situation.heavy_item;
    motion.injured = is_injured(tables, vitals, situation);
    const double strength = motion.injured ? tables.injured : 1;
    const double progress = situation.moving ? strength * within(situation.terrain, 0, 1) : 0;
    motion.speed *= progress;
    motion.rate *= progress;
    motion.turn *= strength;
    return motion;
}

/// A healthy unit without caps costs one look-up. The result is a parameter so that it is copied once.
inline void find_motion(const Tables& tables, const Vitals& vitals, const Situation& situation, bool free,
                        Motion& motion) {
    if (!free || vitals.health < tables.injured_below) {
        motion = hindered_motion(tables, vitals, situation);
        return;
    }
    const Motion& usual = motion_under(tables, situation, stamina_cap(vitals));
    const double progress = within(situation.terrain, 0, 1);
    const double speed = usual.speed * progress;
    const double rate = usual.rate * progress;
    motion = usual;
    motion.speed = speed;
    motion.rate = rate;
}

template <bool free>
inline void pass_time(const Tables& tables, Vitals& vitals, const Situation& situation, double seconds) {
    // Eighteen frames of 1/60 s must make an update, although their sum falls just short.
    constexpr double due = Locomotion::update_interval - 1e-9;
    if (!free && situation.down) return;
    double waiting = vitals.since_update + seconds;
    if (!(waiting < due)) {
        // The caller owns `since_update`, and a wild value must not make this loop endless.
        waiting = within(waiting, 0, seconds + Locomotion::update_interval);
        while (waiting >= due) {
            update<free>(tables, vitals, situation);
            waiting -= Locomotion::update_interval;
        }
    }
    vitals.since_update = waiting;
}

bool passes(const StrafeRow& row, const StrafeRequest& request) {
    const std::int64_t counter = request.counter;
    if (request.test == CounterTest::bitwise) return (counter & row.mask) == row.value;
    return row.mask == 0 || counter % row.mask == row.value;
}

}  // namespace

Locomotion::Locomotion(const FootUnit& unit) : tables_(std::make_shared<const Tables>(detail::make_tables(unit))) {}

const std::string& Locomotion::error() const {
    return tables_->error;
}

Vitals Locomotion::start(std::optional<double> stamina, std::optional<double> health) const {
    Vitals vitals;
    vitals.stamina = within(stamina.value_or(tables_->first_stamina), 0, tables_->max_stamina);
    vitals.health = within(health.value_or(tables_->first_health), 0, tables_->max_health);
    vitals.cap = next_cap(*tables_, vitals.stamina, Gait::normal);
    return vitals;
}

Motion Locomotion::motion(const Vitals& vitals, const Situation& situation) const {
    Motion motion;
    find_motion(*tables_, vitals, situation, is_free(situation), motion);
    return motion;
}

Motion Locomotion::motion(Gait gait, Method method) const {
    return motion(start(), {.gait = gait, .method = method});
}

Motion Locomotion::advance(Vitals& vitals, const Situation& situation, double seconds) const {
    pass_time<false>(*tables_, vitals, situation, within(seconds, 0, longest_step));
    return motion(vitals, situation);
}

void Locomotion::advance(std::span<Vitals> vitals, std::span<const Situation> situations, std::span<Motion> motions,
                         double seconds) const {
    const Tables& tables = *tables_;
    const double step = within(seconds, 0, longest_step);
    const std::size_t count = std::min({vitals.size(), situations.size(), motions.size()});
    for (std::size_t i = 0; i < count; ++i) {
        const bool free = is_free(situations[i]);
        if (free) {
            pass_time<true>(tables, vitals[i], situations[i], step);
        } else {
            pass_time<false>(tables, vitals[i], situations[i], step);
        }
        find_motion(tables, vitals[i], situations[i], free, motions[i]);
    }
}

std::optional<StrafeMotion> Locomotion::strafe(const Vitals& vitals, const Situation& situation,
                                               const StrafeRequest& request) const {
    // A strafe is an aimed move on foot.
    if (!request.by_ai || situation.method != Method::run || !motion(vitals, situation).can_fire) return std::nullopt;
    const Tables& tables = *tables_;
    const double factor = tables.speed_perk * (is_injured(tables, vitals, situation) ? tables.injured : 1) *
                          within(situation.terrain, 0, 1);
    for (std::size_t i = 0; i < tables.strafe.size(); ++i) {
        const StrafeRow& row = tables.strafe[i];
        if (row.direction != request.direction || !(request.distance < row.distance) || !passes(row, request)) continue;
        return StrafeMotion{.row = i,
                            .speed = row.speed * factor,
                            .upper = row.upper,
                            .lower = row.lower,
                            .upper_rate = row.playback * tables.strafe_scales[i].upper.value * factor,
                            .lower_rate = row.playback * tables.strafe_scales[i].lower.value * factor};
    }
    return std::nullopt;
}

std::optional<double> time_to_turn(const Motion& motion, double degrees) {
    if (motion.turn <= 0) return std::nullopt;
    const double seconds = std::abs(degrees) / motion.turn;
    return std::isfinite(seconds) ? std::optional(seconds) : std::nullopt;
}

}  // namespace extkit
