#include "extkit/model/vitality.hpp"

namespace extkit {

std::string_view to_string(Effort effort) {
    constexpr std::array<std::string_view, effort_count> names = {"stay", "walk", "slow", "normal", "fast"};
    return names[static_cast<std::size_t>(effort)];
}

Effort effort_of(Gait gait) {
    switch (gait) {
        case Gait::slow: return Effort::slow;
        case Gait::normal: return Effort::normal;
        case Gait::walk:
        case Gait::sneak:
        case Gait::spot: return Effort::walk;
        default: return Effort::fast;
    }
}

}  // namespace extkit
