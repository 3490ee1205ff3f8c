#include "base/release.hpp"

#include "extkit/version.hpp"

namespace extkit {

std::string release_identity() {
    // It is written by tools/cmake/digest.cmake.
    const char* const digest =
#include "source_digest.inc"
        ;
    return std::string(version()) + "+" + digest;
}

}  // namespace extkit
