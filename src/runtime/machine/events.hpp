#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "extkit/runtime/machine_chart.hpp"

namespace extkit::machine {

inline constexpr std::string_view error_event = "error.execution";
inline constexpr std::string_view done_prefix = "done.state.";

/// The events that one name in an `On` matches.
struct EventRange {
    EventId first = 0;
    EventId end = 0;

    [[nodiscard]] bool contains(EventId event) const { return event >= first && event < end; }
};

/// `hit`, for `hit.*` and `hit.`, which mean the same in an `On`.
std::string_view without_wildcard(std::string_view pattern);

/// Numbers events so that each is directly followed by those that extend it, which makes matching a range test.
class Events {
public:
    Events() = default;
    Events(const Events&) = delete;
    Events& operator=(const Events&) = delete;

    /// Call it once, with all names, in any order.
    void assign(std::vector<std::string> names);

    /// The longest leading part of `name` that is known, else 0.
    [[nodiscard]] EventId find(std::string_view name) const;
    /// `event` and all that extend it.
    [[nodiscard]] EventRange family(EventId event) const { return {event, ends_[event]}; }
    [[nodiscard]] std::span<const std::string> names() const { return names_; }

private:
    std::vector<std::string> names_;
    std::vector<EventId> ends_;
    std::unordered_map<std::string_view, EventId> ids_;
    std::size_t longest_ = 0;
};

}  // namespace extkit::machine
