#pragma once

#include <string>

#include "ide/view.hpp"

namespace extkit::ide {

/// Markdown on what a block's numbers come to, in m/s and as playback rates. Empty if it is no row of a chassis.
std::string describe_speed_row(View& view, Node block);

}  // namespace extkit::ide
