#include "extkit/model/animation.hpp"

#include <cmath>

namespace extkit {
namespace {

std::optional<double> if_finite(double value) {
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

std::string_view to_string(ScaleSource source) {
    constexpr std::array<std::string_view, 4> names = {"assumed", "usual_clip", "named_clip", "given"};
    return names[static_cast<std::size_t>(source)];
}

std::optional<AnimationScale> AnimationList::scale_of(std::string_view clip) const {
    std::string name(clip);
    for (char& c : name) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    const auto found = speeds.find(name);
    if (found == speeds.end()) return std::nullopt;
    return AnimationScale{found->second, ScaleSource::named_clip, found->first};
}

AnimationScales::AnimationScales() = default;

AnimationScale& AnimationScales::at(Method method, Gait gait) {
    return gaits[static_cast<std::size_t>(method)][static_cast<std::size_t>(mode_of(method, gait))];
}

const AnimationScale& AnimationScales::at(Method method, Gait gait) const {
    return gaits[static_cast<std::size_t>(method)][static_cast<std::size_t>(mode_of(method, gait))];
}

std::optional<double> playback_rate(const GaitRow& row, double scale) {
    if (row.animation <= 0) return std::nullopt;
    return if_finite(row.speed / row.animation * scale);
}

std::optional<double> playback_rate(const StrafeRow& row, double scale) {
    return if_finite(row.playback * scale);
}

}  // namespace extkit
