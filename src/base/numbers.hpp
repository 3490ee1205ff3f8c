#pragma once

#include <string>

namespace extkit {

/// A number for people, with at most `decimals` places and no trailing zeros: `5.25`, `400`, `2.917`. One too small to
/// show that way keeps two digits, a huge one gets an exponent, and one that is not finite is `-`.
std::string short_number(double number, int decimals = 3);

/// Exactly `decimals` places, for a column whose points line up: `5.250`. Otherwise as `short_number`.
std::string fixed_number(double number, int decimals);

/// The shortest text that reads back as the same number. Empty if it is not finite.
std::string full_number(double number);

}  // namespace extkit
