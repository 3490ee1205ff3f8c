#pragma once

// The game's stance graph, `{FSM "human"}`, as plain values. The loader gives all names in lower case.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/model/origin.hpp"

namespace extkit::stance {

/// Indices into `Fsm::states`, `Fsm::requests` and `Fsm::subsets`.
using StateId = std::uint32_t;
using RequestId = std::uint32_t;
using SubsetId = std::uint32_t;

/// A reference to a tag, a request, a subset or a switch by name.
struct Reference {
    std::string name;
    Origin origin = 0;
};

/// Something that the AI, the player or physics can ask for. Its goals are the states tagged with its name.
struct Request {
    std::string name;
    int priority = 0;             ///< Higher is served first.
    std::optional<int> duration;  ///< How many updates it is held after it was last raised.
    Reference exit;               ///< The request that is raised when it expires, if any.
    bool interrupt = false;
    Reference through;     ///< The switch that maps the states when it starts, if any.
    bool forwards = true;  ///< Which way that maps.
    Origin origin = 0;
};

struct State {
    std::string name;
    std::vector<Reference> tags;
    std::vector<Reference> conditions;  ///< If any, a route may enter it only for these requests.
    std::vector<std::string> parts;     ///< What each body part does. One that is not listed is `linked`.
    bool declared = true;               ///< False for the blank state that the game makes of an unknown name.
    Origin origin = 0;                  ///< Its first declaration, or else its first mention.
};

struct Edge {
    /// The key that made the edge. Only `transit` is also taken without a request.
    enum class Kind : std::uint8_t { to, from, transit, from_tagged };

    StateId source = 0;
    StateId target = 0;
    Kind kind = Kind::to;
    std::uint32_t group = 0;  ///< For `from_tagged`, an index into `Fsm::from_tagged`.
    Origin origin = 0;
};

/// A `fromTagged` as it was written. The edges that it made are in `Fsm::edges`.
struct FromTagged {
    StateId target = 0;
    std::vector<Reference> tags;
};

[[nodiscard]] std::string_view to_string(Edge::Kind kind);

/// A filter on states. All start enabled, and the last rule with one of a state's tags decides.
struct Subset {
    struct Rule {
        Reference tag;
        bool enable = false;
    };

    std::string name;
    std::optional<SubsetId> base;  ///< An earlier subset whose rules come first.
    std::vector<Rule> rules;
    Origin origin = 0;
};

/// Pairs of states that stand for each other, such as reloading while standing and while walking.
struct Switch {
    struct Rule {
        /// With a part, `from` and `to` are what that body part does, and all states that differ only so are paired.
        /// Without, they are two states.
        std::optional<std::uint32_t> part;
        std::string from;
        std::string to;
        Origin origin = 0;
    };

    std::string name;
    std::vector<Rule> rules;
    Origin origin = 0;
};

struct Fsm {
    std::string type;         ///< Such as `human` or `animal`.
    std::uint32_t parts = 0;  ///< The number of body parts.
    std::optional<StateId> start;
    std::vector<Request> requests;
    std::vector<State> states;
    std::vector<Edge> edges;  ///< In the order in which the file makes them, which decides ties between routes.
    std::vector<FromTagged> from_tagged;
    std::vector<Subset> subsets;
    std::vector<Switch> switches;
    Origin origin = 0;
};

}  // namespace extkit::stance
