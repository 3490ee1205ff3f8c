#pragma once

// The animation scale As of the playback rate Sa = S / A * As. All types here are plain values.

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "extkit/model/chassis.hpp"

namespace extkit {

enum class ScaleSource : std::uint8_t {
    assumed,     ///< Nothing is known, so As is 1.
    usual_clip,  ///< The clip that the row usually plays. The engine's code picks the clip, so this is inferred.
    named_clip,  ///< A clip that the row or the caller names.
    given,       ///< The caller's own number.
};

[[nodiscard]] std::string_view to_string(ScaleSource source);

struct AnimationScale {
    double value = 1;
    ScaleSource source = ScaleSource::assumed;
    std::string clip;  ///< The sequence that `value` is from, if any.
};

/// The sequences and blends of an `{animation}` block.
struct AnimationList {
    std::map<std::string, double, std::less<>> speeds;  ///< The `{speed}` of each, by its name in lower case.

    /// The scale of a clip, named in any letter case. Nothing if it is not in the list.
    [[nodiscard]] std::optional<AnimationScale> scale_of(std::string_view clip) const;
};

struct StrafeScales {
    AnimationScale upper;
    AnimationScale lower;
};

/// The animation scale As of each row of a foot chassis.
struct AnimationScales {
    std::array<std::array<AnimationScale, gait_count>, method_count> gaits;  ///< By `Method` and mode.
    std::array<StrafeScales, max_strafe_rows> strafe;                        ///< In the order of the strafe rows.

    /// Not inline: Clang 14 crashes when it tries to evaluate `FootUnit{}` as a constant.
    AnimationScales();

    /// The scale of the row that a gait moves by.
    [[nodiscard]] AnimationScale& at(Method method, Gait gait);
    [[nodiscard]] const AnimationScale& at(Method method, Gait gait) const;
};

/// Sa = S / A * As. Nothing if A is not positive or the result is not finite.
[[nodiscard]] std::optional<double> playback_rate(const GaitRow& row, double scale = 1);

/// Sa = playback * As. Nothing if the result is not finite.
[[nodiscard]] std::optional<double> playback_rate(const StrafeRow& row, double scale = 1);

}  // namespace extkit
