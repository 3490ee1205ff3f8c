#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <thread>
#include <vector>

namespace extkit {

void for_each_parallel(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++) work(index);
    };
    // Each thread costs a stack, and more than this gain nothing.
    constexpr std::size_t most_threads = 256;
    const auto wanted =
        std::min<std::size_t>({count, threads != 0 ? threads : std::thread::hardware_concurrency(), most_threads});
    std::vector<std::future<void>> helpers;
    helpers.reserve(wanted);
    for (std::size_t i = 1; i < wanted; ++i) {
        try {
            helpers.push_back(std::async(std::launch::async, drain));
        } catch (const std::exception&) {
            break;  // The system has no thread or memory to spare, so the threads that did start do all the work.
        }
    }
    drain();
    for (auto& helper : helpers) helper.get();
}

}  // namespace extkit
