#pragma once

// The characters that people paste or type without seeing the difference.

#include <optional>
#include <string>
#include <string_view>

namespace extkit {

struct Character {
    enum class Class { quote, blank, invisible, punctuation, letter, other };
    Class kind = Class::other;
    std::string_view name;   ///< Such as "no-break space"; for a letter, its alphabet.
    std::string_view ascii;  ///< What was meant. Empty if that is unknown, or nothing.
};

Character classify(char32_t code_point);

/// The text with each such character replaced by what was meant, unless one has no ASCII twin.
std::optional<std::string> ascii_twin(std::string_view utf8);

}  // namespace extkit
