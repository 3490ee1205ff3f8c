#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace extkit {

void for_each_parallel(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++) work(index);
    };
    const std::size_t wanted =
        std::min<std::size_t>(count, threads != 0 ? threads : std::thread::hardware_concurrency());
    std::vector<std::future<void>> helpers;
    // Where no thread can be had, the deferred policy leaves the work to this one.
    for (std::size_t i = 1; i < wanted; ++i)
        helpers.push_back(std::async(std::launch::async | std::launch::deferred, drain));
    drain();
    for (auto& helper : helpers) helper.get();
}

}  // namespace extkit
