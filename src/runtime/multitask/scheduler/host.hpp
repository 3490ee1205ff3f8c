#pragma once

// What belongs to a scheduler and not to the world that it runs, and so outlasts the restoring of a snapshot.

#include <string>
#include <string_view>
#include <unordered_set>

#include "extkit/runtime/multitask_scheduler.hpp"

namespace extkit::multitask {

struct Host {
    std::size_t search_limit = 0;
    std::size_t event_limit = 0;
    std::size_t work_limit = 0;
    bool finishes_walks = false;
    bool finishes_steps = false;
    Router router;
    std::unordered_set<std::string> texts;

    /// A copy that lives as long as the scheduler.
    std::string_view keep(std::string_view text) { return *texts.emplace(text).first; }
};

}  // namespace extkit::multitask
