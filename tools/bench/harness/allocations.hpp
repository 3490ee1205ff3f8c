#pragma once

#include <cstddef>

namespace extkit::bench {

/// How often this thread has called `operator new`.
std::size_t allocations_so_far();

}  // namespace extkit::bench
