#pragma once

// What is waiting to happen in an instance.

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "runtime/machine/table.hpp"

namespace extkit::machine {

/// An `After`, or an event from outside or from a `Send`.
struct Timer {
    Time due{};
    EdgeId edge = no_id;  ///< None, for an event.
    EventId event = 0;
    std::uint32_t send_id = no_id;
    std::uint32_t payload = no_id;  ///< One of `Payloads`. With none, the fields have their defaults.
};

/// An event from a `Raise`.
struct Raised {
    EventId event = 0;
    std::uint32_t payload = no_id;
};

/// The values of the fields of waiting events, in rows of one width that are reused.
class Payloads {
public:
    /// Call it before any other function, and always with the same width.
    void reserve(std::size_t width, std::size_t count) {
        width_ = width;
        values_.reserve(width * count);
        if (width > 0) unused_.reserve(count);
    }

    /// Copies values that do not lie in a row. There must be at least one.
    std::uint32_t add(std::span<const Value> values) {
        if (unused_.empty()) {
            unused_.push_back(static_cast<std::uint32_t>(values_.size() / width_));
            values_.resize(values_.size() + width_);
        }
        const std::uint32_t payload = unused_.back();
        unused_.pop_back();
        std::ranges::copy(values, row(payload).begin());
        return payload;
    }

    /// Valid until the next `add`.
    std::span<Value> row(std::uint32_t payload) { return std::span(values_).subspan(payload * width_, width_); }
    [[nodiscard]] std::span<const Value> row(std::uint32_t payload) const {
        return std::span(values_).subspan(payload * width_, width_);
    }

    void release(std::uint32_t payload) {
        if (payload != no_id) unused_.push_back(payload);
    }

private:
    std::size_t width_ = 0;
    std::vector<Value> values_;
    std::vector<std::uint32_t> unused_;
};

/// Timers by deadline, and then in the order in which they were armed. An event without a delay is one that is due now,
/// so this is the external queue too.
class Agenda {
public:
    void reserve(std::size_t count) { timers_.reserve(count); }
    void clear() { timers_.clear(); }
    [[nodiscard]] bool empty() const { return timers_.empty(); }
    [[nodiscard]] std::size_t size() const { return timers_.size(); }
    [[nodiscard]] bool has_due(Time time) const { return !empty() && next().due <= time; }
    [[nodiscard]] const Timer& next() const { return timers_.back(); }

    /// From the first to fire to the last.
    [[nodiscard]] auto begin() const { return timers_.rbegin(); }
    [[nodiscard]] auto end() const { return timers_.rend(); }

    void arm(const Timer& timer) {
        const auto later = [&](const Timer& other) { return other.due > timer.due; };
        timers_.insert(std::partition_point(timers_.begin(), timers_.end(), later), timer);
    }

    /// Arms all of `timers`, in order, in the place of what it held.
    void assign(std::vector<Timer> timers) {
        timers_ = std::move(timers);
        std::stable_sort(timers_.begin(), timers_.end(), [](const Timer& a, const Timer& b) { return a.due < b.due; });
        std::reverse(timers_.begin(), timers_.end());
    }

    Timer take() {
        const Timer timer = next();
        timers_.pop_back();
        return timer;
    }

    template <typename Predicate>
    void drop_if(Predicate predicate) {
        std::erase_if(timers_, predicate);
    }

private:
    std::vector<Timer> timers_;  ///< Sorted so that the next to fire is the last.
};

/// The internal queue: first in, first out, and it reuses its memory.
class EventQueue {
public:
    void reserve(std::size_t count) { events_.reserve(count); }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] std::size_t size() const { return events_.size() - head_; }

    void clear() {
        events_.clear();
        head_ = 0;
    }

    void push(Raised event) {
        if (events_.size() == events_.capacity()) {
            events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(head_));
            head_ = 0;
        }
        events_.push_back(event);
    }

    Raised take() { return events_[head_++]; }

private:
    std::vector<Raised> events_;
    std::size_t head_ = 0;
};

}  // namespace extkit::machine
