#pragma once

// A stance graph ready to be searched, and the game's search for a route.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/model/stance.hpp"

namespace extkit::stance {

struct Index;  // Internal.

/// The parameters of a route search.
struct Errand {
    StateId from = 0;
    RequestId request = 0;
    std::optional<SubsetId> subset;  ///< With none, all states are enabled.
};

struct Route {
    /// The states of the route, without the start. Empty if the start already has the request's tag.
    std::vector<StateId> states;
    std::vector<StateId> then;  ///< What `transit` adds, up to the first state that would come twice.
};

/// Why there is no route.
struct Blockage {
    enum class Kind : std::uint8_t {
        no_goal,  ///< No state has the request's tag.
        no_path,  ///< No edges lead to one.
        barred,   ///< Edges do, but `barriers` stand in the way.
    };

    struct Barrier {
        StateId state = 0;
        /// The tag for which the subset disables the state. Empty if the state's conditions exclude the request
        /// instead.
        std::string tag;
        Origin origin = 0;  ///< The rule or the condition.
    };

    Kind kind = Kind::no_goal;
    std::vector<StateId> way;  ///< The shortest of the paths with the fewest conditions in the way.
    std::vector<Barrier> barriers;
};

[[nodiscard]] std::string_view to_string(Blockage::Kind kind);

/// Immutable, cheap to copy, and safe to use from any thread. The names and spans that it gives out are valid while a
/// copy of it lives. An id that is out of range, like a graph that is not `ok`, gives an empty answer.
class Graph {
public:
    explicit Graph(Fsm model);

    [[nodiscard]] bool ok() const { return error().empty(); }
    /// Why the model cannot be used, if it cannot.
    [[nodiscard]] const std::string& error() const;
    [[nodiscard]] const Fsm& model() const;

    /// These ignore ASCII letter case.
    [[nodiscard]] std::optional<StateId> state(std::string_view name) const;
    [[nodiscard]] std::optional<RequestId> request(std::string_view name) const;
    [[nodiscard]] std::optional<SubsetId> subset(std::string_view name) const;
    [[nodiscard]] std::string_view name(StateId state) const;

    /// Where its edges lead, in file order.
    [[nodiscard]] std::span<const StateId> neighbours(StateId state) const;
    /// The state that it moves to without a request.
    [[nodiscard]] std::optional<StateId> transit(StateId state) const;
    /// The states that have a tag, in order.
    [[nodiscard]] std::span<const StateId> tagged(std::string_view tag) const;
    /// By `StateId`, whether the subset enables it.
    [[nodiscard]] std::vector<bool> enabled(std::optional<SubsetId> subset) const;

    struct Pair {
        StateId from = 0;
        StateId to = 0;
        std::uint32_t rule = 0;  ///< An index into `Switch::rules`.
    };

    /// The pairs of a switch, in the order of its rules.
    [[nodiscard]] std::span<const Pair> pairs(std::string_view switch_name) const;

    /// The route that the game takes: breadth first, trying the edges of a state from the last to the first.
    [[nodiscard]] std::optional<Route> route(const Errand& errand) const;
    /// Empty if there is a route.
    [[nodiscard]] std::optional<Blockage> blockage(const Errand& errand) const;

private:
    friend const Index& index_of(const Graph& graph);
    std::shared_ptr<const Index> index_;
};

}  // namespace extkit::stance
