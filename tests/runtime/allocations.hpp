#pragma once

#include <cstddef>

/// How often this thread has called `operator new`. Compare it before and after code that must not allocate.
std::size_t allocations_so_far();
