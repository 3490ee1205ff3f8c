#include "extkit/version.hpp"

namespace extkit {

std::string_view version() {
    return EXTKIT_VERSION;
}

}  // namespace extkit
