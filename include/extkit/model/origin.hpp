#pragma once

#include <cstdint>

namespace extkit {

/// Where a typed value was written: the `Node::id()` that `Document::node()` turns back into a place.
/// It is 0 for a value that was built in code. The runtimes pass it on and never look at it.
using Origin = std::uint32_t;

}  // namespace extkit
