#pragma once

#include <cstddef>
#include <functional>

namespace extkit {

/// Calls `work` for each index below `count`, on `threads` threads or one a core. What it throws is thrown here.
void for_each_parallel(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

}  // namespace extkit
