#include "base/typo.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace extkit {

bool is_typo_of(std::string_view written, std::string_view name) {
    constexpr std::size_t shortest = 4;
    const std::size_t length = std::max(written.size(), name.size());
    if (length < shortest || length - std::min(written.size(), name.size()) > 1 || written == name) return false;
    while (!written.empty() && !name.empty() && lower(written.front()) == lower(name.front())) {
        written.remove_prefix(1);
        name.remove_prefix(1);
    }
    const bool is_plural =
        length > shortest && written.size() + name.size() == 1 && (same_name(written, "s") || same_name(name, "s"));
    while (!written.empty() && !name.empty() && lower(written.back()) == lower(name.back())) {
        written.remove_suffix(1);
        name.remove_suffix(1);
    }
    if (is_plural || std::ranges::any_of(written, is_digit) || std::ranges::any_of(name, is_digit)) return false;
    const bool is_swap = written.size() == 2 && name.size() == 2 && lower(written[0]) == lower(name[1]) &&
                         lower(written[1]) == lower(name[0]);
    return is_swap || (written.size() <= 1 && name.size() <= 1);
}

}  // namespace extkit
