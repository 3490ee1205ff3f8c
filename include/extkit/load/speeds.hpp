#pragma once

// How fast units move, and how fast their legs play: the table of `extkit speeds`. Speeds are in km/h. The results own
// their data, and every function may run on many threads at once.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"
#include "extkit/model/animation.hpp"

namespace extkit {

// The rows are for reading. A later release may add fields at the end of each.

/// A row as the lowest layer has it.
struct StockSpeed {
    double speed = 0;
    std::optional<double> animation;  ///< Nothing for a strafe row, or one that no file writes.
    std::optional<double> rate;       ///< The playback rate of the legs.
};

/// How well a soldier's feet keep up with the ground, if those of the lowest layer do (inferred).
struct Grip {
    double share = 1;    ///< The speed of the feet as a share of the ground speed.
    double fitting = 0;  ///< The A, or the `playback` of a strafe row, that makes the share 1.
    /// The share is more than a quarter off, but a higher layer brings its own clip, which may be made for that.
    bool own_clip = false;
};

struct GaitSpeed {
    Method method = Method::run;
    Gait mode = Gait::normal;
    double speed = 0;
    AnimationScale scale;
    // A row that no file writes has the engine's own speed, and none of these.
    std::optional<double> animation;
    std::optional<double> turn;
    std::optional<double> rate;       ///< The playback rate.
    std::optional<StockSpeed> stock;  ///< Nothing without a lower layer that has this unit, or a soldier for a soldier.
    std::optional<Grip> grip;         ///< Nothing if it is not known.
};

struct StrafeSpeed {
    StrafeRow row;
    StrafeScales scales;
    std::optional<double> upper_rate;
    std::optional<double> lower_rate;
    std::optional<StockSpeed> stock;  ///< The row whose legs play the same clip.
    std::optional<Grip> grip;
};

struct VehicleSpeed {
    struct Ordered {
        Gait mode = Gait::normal;
        double speed = 0;
    };

    std::string type;
    bool starting = false;  ///< As in `VehicleChassis`.
    std::vector<Ordered> ordered;
    double max_speed = 0;
    std::optional<double> turn;
};

struct UnitSpeeds {
    std::string file;
    Game game = Game::as2;   ///< Whose rules gave the speeds of a vehicle.
    bool inherited = false;  ///< It comes from a layer beneath the mod that was asked about.
    /// A row that is written but cannot be read is left out.
    std::vector<GaitSpeed> rows;
    std::vector<StrafeSpeed> strafe;
    std::optional<double> injured;  ///< As in `FootChassis`.
    bool quadruped = false;
    std::vector<VehicleSpeed> vehicles;
    /// Only for a breed: its `speed` perk, which the speeds, turn rates and playback rates include.
    std::optional<double> speed_perk;
    std::string body;  ///< The file that a breed's chassis is from, if that is another.
};

/// The units that were read. It is immutable and cheap to copy.
class SpeedTable {
public:
    SpeedTable() = default;
    /// Internal.
    explicit SpeedTable(std::vector<UnitSpeeds> units);

    /// One for each file with a chassis, sorted by path after an inherited soldier. Valid while a copy lives.
    [[nodiscard]] std::span<const UnitSpeeds> units() const;

private:
    std::shared_ptr<const std::vector<UnitSpeeds>> units_;
};

struct SpeedOptions {
    /// Where As is looked up; see `load_animations`. If it is empty, As is 1, and grip is known only if the
    /// lowest layer has no list.
    AnimationList animations;
    /// Called for each foot unit before its rates are worked out, from several threads at once. It must not throw.
    std::function<void(AnimationScales&)> adjust_scales;
    /// 0 for one a core. The result is the same for any number.
    unsigned threads = 0;
};

/// The unit of a file, which may be a breed, or those of the `.def` and `.ext` files below a folder. A whole mod also
/// gets the soldier that it inherits. The findings are those of the workspace and of the units, and one that many units
/// share is there once.
[[nodiscard]] Loaded<SpeedTable> load_speeds(const Workspace& workspace, std::string_view path,
                                             const SpeedOptions& options = {});

/// The same for a document that was read from `workspace`.
[[nodiscard]] Loaded<SpeedTable> load_speeds(const Workspace& workspace, const Document& document,
                                             const SpeedOptions& options = {});

}  // namespace extkit
