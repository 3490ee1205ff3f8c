#pragma once

// The static checks of one statechart that can run. A guard that depends on the run is taken to be possibly true.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/rules/machines.hpp"
#include "document/reporting.hpp"
#include "extkit/load/reader.hpp"
#include "runtime/machine/inspection.hpp"

namespace extkit::machine {

/// What the checks share.
struct Review {
    Reader& reader;
    const Table& table;
    std::vector<bool> reachable;              ///< By `StateId`, once `check_reach` has run.
    std::vector<bool> reported;               ///< By `EdgeId`: it has been reported already.
    std::vector<std::string_view> cut_short;  ///< What was not checked to the end.

    [[nodiscard]] Node node(Origin origin) const { return reader.document().node(origin); }
    [[nodiscard]] Node state_node(StateId state) const { return node(table.model.states[state].origin); }
    [[nodiscard]] Node edge_node(EdgeId edge) const { return node(table.edges[edge].transition->origin); }
    [[nodiscard]] std::string named(StateId state) const { return ticked(table.name(state)); }

    /// How many states a check may enter. Each transition can enter every region of a parallel state, so a crafted
    /// chart would take quadratic time. A check that gets this far is cut short.
    [[nodiscard]] std::size_t most_entries() const { return 2'000'000 + 64 * table.vertices.size(); }

    /// Reports a transition, and marks it so that later checks skip it.
    Reader::Report report_transition(const Rule& rule, EdgeId edge, Message message) {
        reported[edge] = true;
        return raise(reader, rule, edge_node(edge), std::move(message));
    }

    /// Whether the guard passes, if that is known statically. A transition without a guard always passes.
    [[nodiscard]] std::optional<bool> verdict(const Edge& edge) const;
    [[nodiscard]] bool is_sure(const Edge& edge) const { return verdict(edge).value_or(false); }
    /// Equal for guards that say the same, and empty for one that always passes.
    [[nodiscard]] std::string guard_key(const Edge& edge) const;
    /// The nearest event whose family holds `event`, which must not be 0.
    [[nodiscard]] EventId stem_of(EventId event) const;
};

void check_cycles(Review& review);
/// Unreachable states and dead ends.
void check_reach(Review& review);
/// Transitions and timers that are never taken.
void check_precedence(Review& review);
/// Events that are never sent, or never handled.
void check_events(Review& review);
void check_regions(Review& review);
void check_stack(Review& review);

/// Runs them all, and names those that were cut short.
std::vector<std::string_view> review_chart(Reader& reader, const Chart& chart);

}  // namespace extkit::machine
