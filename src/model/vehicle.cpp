#include "extkit/model/vehicle.hpp"

#include <cmath>

namespace extkit {

std::optional<double> Drive::turn_rate() const {
    if (turn_time <= 0 || !std::isfinite(360 / turn_time)) return std::nullopt;
    return 360 / turn_time;
}

}  // namespace extkit
