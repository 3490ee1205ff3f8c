#include "extkit/load/locomotion.hpp"

#include <utility>

#include "c_api/findings.hpp"
#include "c_api/reading.hpp"
#include "extkit/runtime/locomotion.hpp"

struct extkit_locomotion {
    extkit::Locomotion value;
    std::vector<extkit::StrafeRow> strafe;  ///< For names that end in a NUL.
};

namespace extkit::c_api {
namespace {

static_assert(numbered(Method::swim, EXTKIT_METHOD_SWIM) && numbered(Gait::spot, EXTKIT_GAIT_SPOT) &&
              numbered(Ground::very_hard, EXTKIT_GROUND_VERY_HARD) &&
              numbered(GaitCause::method, EXTKIT_GAIT_CAUSE_METHOD) &&
              numbered(StrafeDirection::right, EXTKIT_STRAFE_RIGHT));

bool is_row(std::int32_t gait, std::int32_t method) {
    return is_enum(gait, EXTKIT_GAIT_SPOT, "gait") && is_enum(method, EXTKIT_METHOD_SWIM, "method");
}

std::optional<Situation> take_situation(const extkit_situation* given) {
    const auto situation = take_struct(given, "situation");
    if (!situation || !is_row(situation->gait, situation->method) ||
        !is_enum(situation->ground, EXTKIT_GROUND_VERY_HARD, "ground")) {
        return std::nullopt;
    }
    return Situation{.gait = static_cast<Gait>(situation->gait),
                     .method = static_cast<Method>(situation->method),
                     .ground = static_cast<Ground>(situation->ground),
                     .moving = situation->standing == 0,
                     .tired = situation->tired != 0,
                     .wounded = situation->wounded != 0,
                     .heavy_item = situation->heavy_item != 0,
                     .down = situation->down != 0,
                     .load = situation->load,
                     .terrain = 1 - situation->slowdown};
}

std::optional<Vitals> take_vitals(const extkit_vitals* given) {
    const auto vitals = take_struct(given, "vitals");
    if (!vitals || !is_enum(vitals->cap, EXTKIT_GAIT_SPOT, "gait")) return std::nullopt;
    return Vitals{.stamina = vitals->stamina,
                  .health = vitals->health,
                  .since_update = vitals->since_update,
                  .cap = static_cast<Gait>(vitals->cap)};
}

void give_vitals(const Vitals& vitals, extkit_vitals* given) {
    give_struct({.cap = static_cast<std::int32_t>(vitals.cap),
                 .stamina = vitals.stamina,
                 .health = vitals.health,
                 .since_update = vitals.since_update},
                given);
}

void give_motion(const Motion& motion, extkit_motion* given) {
    give_struct({.gait = static_cast<std::int32_t>(motion.gait),
                 .cause = static_cast<std::int32_t>(motion.cause),
                 .can_fire = motion.can_fire,
                 .injured = motion.injured,
                 .speed = motion.speed,
                 .rate = motion.rate,
                 .turn = motion.turn},
                given);
}

Loaded<FootUnit> load_scaled(const Document& document, const extkit_workspace* workspace) {
    if (workspace == nullptr) return load_foot_unit(document);
    const Loaded<AnimationList> animations = load_animations(workspace->value);
    Loaded<FootUnit> unit = load_foot_unit(document, animations.value, workspace->value.game());
    unit.findings.insert(unit.findings.end(), animations.findings.begin(), animations.findings.end());
    return unit;
}

}  // namespace
}  // namespace extkit::c_api

using namespace extkit::c_api;

extkit_locomotion* extkit_locomotion_load(const extkit_document* document, const extkit_workspace* workspace,
                                          extkit_findings** findings) {
    clear_findings(findings);
    return guarded(document, [&]() -> extkit_locomotion* {
        auto unit = load_scaled(document->value, workspace);
        if (!accept_load(unit.findings, findings)) return nullptr;
        extkit::Locomotion locomotion(unit.value);
        if (!locomotion.ok()) return fail(locomotion.error());
        return new extkit_locomotion{std::move(locomotion), std::move(unit.value.chassis.strafe)};
    });
}

int32_t extkit_locomotion_motion(const extkit_locomotion* locomotion, int32_t gait, int32_t method,
                                 extkit_motion* motion) {
    return guarded(locomotion, [&] {
        if (!is_row(gait, method) || !is_sized(motion, "motion")) return false;
        give_motion(locomotion->value.motion(static_cast<extkit::Gait>(gait), static_cast<extkit::Method>(method)),
                    motion);
        return true;
    });
}

int32_t extkit_locomotion_start(const extkit_locomotion* locomotion, extkit_vitals* vitals) {
    return guarded(locomotion, [&] {
        if (!is_sized(vitals, "vitals")) return false;
        give_vitals(locomotion->value.start(), vitals);
        return true;
    });
}

int32_t extkit_locomotion_advance(const extkit_locomotion* locomotion, extkit_vitals* vitals,
                                  const extkit_situation* situation, double seconds, extkit_motion* motion) {
    return guarded(locomotion, [&] {
        auto unit = take_vitals(vitals);
        const auto now = take_situation(situation);
        if (!unit || !now || !is_sized(motion, "motion")) return false;
        give_motion(locomotion->value.advance(*unit, *now, seconds), motion);
        give_vitals(*unit, vitals);
        return true;
    });
}

int32_t extkit_locomotion_strafe(const extkit_locomotion* locomotion, const extkit_vitals* vitals,
                                 const extkit_situation* situation, int32_t direction, double distance,
                                 uint32_t counter, extkit_strafe* strafe) {
    const auto find = [&] {
        const auto unit = take_vitals(vitals);
        const auto now = take_situation(situation);
        if (!unit || !now || !is_enum(direction, EXTKIT_STRAFE_RIGHT, "direction") || !is_sized(strafe, "strafe")) {
            return -1;
        }
        const auto found = locomotion->value.strafe(
            *unit, *now,
            {.direction = static_cast<extkit::StrafeDirection>(direction), .distance = distance, .counter = counter});
        if (!found) return 0;
        const extkit::StrafeRow& row = locomotion->strafe[found->row];
        give_struct({.row = static_cast<uint32_t>(found->row),
                     .speed = found->speed,
                     .upper_rate = found->upper_rate,
                     .lower_rate = found->lower_rate,
                     .upper = row.upper.c_str(),
                     .lower = row.lower.c_str()},
                    strafe);
        return 1;
    };
    return guarded(locomotion, find, -1);
}

void extkit_locomotion_free(extkit_locomotion* locomotion) {
    delete locomotion;
}
