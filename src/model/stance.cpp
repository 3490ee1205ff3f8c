#include "extkit/model/stance.hpp"

#include <cstddef>

namespace extkit::stance {

std::string_view to_string(Edge::Kind kind) {
    constexpr std::string_view names[] = {"to", "from", "transit", "from_tagged"};
    return names[static_cast<std::size_t>(kind)];
}

}  // namespace extkit::stance
