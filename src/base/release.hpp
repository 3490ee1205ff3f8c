#pragma once

#include <string>

namespace extkit {

/// The version, with a digest of the library's sources. What one build has worked out holds for another with the same.
std::string release_identity();

}  // namespace extkit
