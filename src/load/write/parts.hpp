#pragma once

#include <cstddef>
#include <vector>

#include "extkit/document/writer.hpp"
#include "extkit/model/constraint.hpp"

namespace extkit::multitask {

/// `depth` counts the `Any` and `All` around them.
void add_parts(Writer& writer, const std::vector<Part>& parts, std::size_t depth = 0);

}  // namespace extkit::multitask
