#pragma once

// A statechart, checked and compiled into the table that its instances share.

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "extkit/model/machine.hpp"

namespace extkit::machine {

struct Table;  // Internal.

/// An index into `Chart::events()`.
using EventId = std::uint32_t;
/// An index into `Machine::variables`.
using VariableId = std::uint32_t;

/// The clock counts whole microseconds, so that one long tick equals many short ones.
using Time = std::chrono::microseconds;

/// The longest delay, and the longest tick: about 31 years.
inline constexpr double longest_seconds = 1e9;

/// The nearest time, kept between 0 and `longest_seconds`.
[[nodiscard]] Time from_seconds(double seconds);
[[nodiscard]] double to_seconds(Time time);

/// A reason why a model cannot run.
struct Problem {
    enum class Kind : std::uint8_t {
        structure,         ///< Something stands where it cannot, or a value is out of range.
        duplicate_name,    ///< `related` is the first of that name.
        unknown_state,     ///< `name` is the one that was not found.
        unknown_variable,  ///< `name` is the variable that was not found.
        outside_parent,    ///< An initial or a history default leaves the state that it belongs to.
        clashing_targets,  ///< Targets that cannot be active together. `related` is the other one.
        expression,        ///< Types that do not fit, or terms that make no expression.
        unknown_field,     ///< `name` is the field, and `related` the declaration of the event, if it has one.
        unknown_function,  ///< `name` is the function that was not found.
    };

    Kind kind = Kind::structure;
    std::string message;
    Origin origin = 0;
    Origin related = 0;
    std::string name;
    std::uint32_t offset = 0;  ///< For a problem in an expression, the byte range within its text.
    std::uint32_t length = 0;
};

/// Immutable, cheap to copy, and safe to use from any thread. The names and spans that it gives out are valid while a
/// copy of it, or an instance, lives.
class Chart {
public:
    /// Takes time and memory in proportion to the size of the model.
    explicit Chart(Machine model);

    /// Whether it can run. If not, `problems()` says why, and its instances never start.
    [[nodiscard]] bool ok() const { return problems().empty(); }
    [[nodiscard]] std::span<const Problem> problems() const;

    [[nodiscard]] const Machine& model() const;

    [[nodiscard]] std::optional<StateId> state(std::string_view name) const;
    [[nodiscard]] std::optional<VariableId> variable(std::string_view name) const;
    /// The name of a state; empty if there is no such state.
    [[nodiscard]] std::string_view name(StateId state) const;

    /// The id to send for an event: that of its longest leading part that the chart mentions, else 0, which is `*`.
    [[nodiscard]] EventId event(std::string_view name) const;
    /// `*`, then every event that the chart declares, mentions or raises, sorted.
    [[nodiscard]] std::span<const std::string> events() const;
    /// Whether a transition of any state listens for this event.
    [[nodiscard]] bool handles(EventId event) const;
    /// The fields that an event carries, with their defaults: those of `hit`, and then those that `hit.fire` adds.
    [[nodiscard]] std::span<const Variable> fields(EventId event) const;

    /// The names that `Do` calls, in the order of `Call::id`.
    [[nodiscard]] std::span<const std::string> calls() const;

private:
    friend const Table& table_of(const Chart& chart);
    std::shared_ptr<const Table> table_;
};

}  // namespace extkit::machine
