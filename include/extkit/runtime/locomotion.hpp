#pragma once

// Which gait a unit moves at, how fast, how fast its legs play, and what that does to its stamina.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "extkit/model/foot_unit.hpp"

namespace extkit {

namespace detail {
struct LocomotionTables;
}

enum class Order : std::uint8_t { patrol, carry, search, sneak, move, combat, charge, withdraw };

inline constexpr std::size_t order_count = 8;

/// Hard ground limits a unit to the normal gait, and very hard ground to the slow one.
enum class Ground : std::uint8_t { easy, hard, very_hard };

/// Why a unit does not move at the gait that was asked for.
enum class GaitCause : std::uint8_t { none, heavy_item, wounded, tired, ground, stamina, method };

/// The two readings of a strafe row's mask and value. Which one the engine uses is not documented.
enum class CounterTest : std::uint8_t {
    bitwise,    ///< `(counter & mask) == value`
    remainder,  ///< `counter % mask == value`, and a mask of 0 always passes. The default.
};

[[nodiscard]] std::string_view to_string(Order order);
[[nodiscard]] std::string_view to_string(Ground ground);
[[nodiscard]] std::string_view to_string(GaitCause cause);
[[nodiscard]] std::string_view to_string(CounterTest test);

/// The gait that an order asks for.
[[nodiscard]] Gait gait_for(Order order);

/// What the caller knows of one unit at one moment.
struct Situation {
    Gait gait = Gait::normal;  ///< The one asked for.
    Method method = Method::run;
    Ground ground = Ground::easy;
    bool moving = true;       ///< A unit that stands still has no speed and recovers by the `stay` row.
    bool tired = false;       ///< Limits the unit to the slow gait, whatever its stamina.
    bool wounded = false;     ///< Limits the unit to the slow gait and applies `Injured`, whatever its health.
    bool heavy_item = false;  ///< A crate or a body in hand limits the unit to a walk.
    bool down = false;        ///< Dead or incapacitated: it does not move, and nothing drains or recovers.
    double load = 0;          ///< Carried mass in kg.
    double terrain = 1;       ///< The pather's factor for the ground, taken as from 0 to 1.
};

/// What changes over time in one unit. The caller owns it, and may copy it, save it or change it, as damage does.
struct Vitals {
    double stamina = 0;  ///< The game displays this times the stamina perk.
    double health = 0;
    double since_update = 0;  ///< Seconds.
    Gait cap = Gait::normal;  ///< The stamina limit in force.
};

struct Motion {
    double speed = 0;  ///< km/h.
    double rate = 0;   ///< The playback rate Sa. 0 if the row has no positive A, as when no file writes it.
    double turn = 0;   ///< Degrees a second. 0 if no file writes the row.
    Gait gait = Gait::normal;
    GaitCause cause = GaitCause::none;
    bool can_fire = false;
    bool injured = false;  ///< Whether `Injured` scales the three numbers.

    friend bool operator==(const Motion&, const Motion&) = default;
};

/// Seconds to turn by an angle either way. Nothing if the turn rate is not known.
[[nodiscard]] std::optional<double> time_to_turn(const Motion& motion, double degrees);

struct StrafeRequest {
    StrafeDirection direction = StrafeDirection::forth;
    double distance = 0;        ///< Metres, in a straight line.
    std::uint32_t counter = 0;  ///< How often this unit has strafed before.
    CounterTest test = CounterTest::remainder;
    bool by_ai = true;  ///< A unit that a player or a script moves never strafes.
};

struct StrafeMotion {
    std::size_t row = 0;     ///< An index into the chassis' strafe rows.
    double speed = 0;        ///< km/h.
    std::string_view upper;  ///< The sequence of the torso; valid while a copy of the `Locomotion` lives.
    std::string_view lower;  ///< The sequence of the legs; likewise.
    double upper_rate = 0;
    double lower_rate = 0;
};

/// The rules of movement for one kind of unit. It is immutable: copies are cheap, and any number of threads may use it
/// at once, each on its own `Vitals`. Only the constructor allocates.
class Locomotion {
public:
    /// Seconds between two updates of stamina and health.
    static constexpr double update_interval = 0.3;
    /// The most seconds that one call of `advance` lets pass.
    static constexpr double longest_step = 3600;

    /// Keeps no reference to `unit`. If that holds a value that cannot be run, `error` says which, and units stand
    /// still.
    explicit Locomotion(const FootUnit& unit);

    [[nodiscard]] bool ok() const { return error().empty(); }
    [[nodiscard]] const std::string& error() const;

    /// A new unit, with the stamina and health of its files unless others are given.
    [[nodiscard]] Vitals start(std::optional<double> stamina = {}, std::optional<double> health = {}) const;

    /// How a unit moves now.
    [[nodiscard]] Motion motion(const Vitals& vitals, const Situation& situation) const;
    /// How a new unit without a load moves on easy ground.
    [[nodiscard]] Motion motion(Gait gait, Method method = Method::run) const;

    /// Lets time pass, with one update for each `update_interval` that ends in it, and gives the motion after that.
    Motion advance(Vitals& vitals, const Situation& situation, double seconds) const;
    /// The same for many units. The shortest span decides how many.
    void advance(std::span<Vitals> vitals, std::span<const Situation> situations, std::span<Motion> motions,
                 double seconds) const;

    /// The first strafe row that serves the request. With none, the unit turns and moves as usual.
    [[nodiscard]] std::optional<StrafeMotion> strafe(const Vitals& vitals, const Situation& situation,
                                                     const StrafeRequest& request) const;

private:
    std::shared_ptr<const detail::LocomotionTables> tables_;
};

}  // namespace extkit
