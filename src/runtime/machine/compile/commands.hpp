#pragma once

// Turning actions into commands.

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "runtime/machine/compile/formula.hpp"

namespace extkit::machine {

/// Adds what is wrong to the problems of the table.
class CommandMaker {
public:
    explicit CommandMaker(Table& table) : table_(table) {}

    Commands make(const std::vector<Action>& actions, Site& site);

    /// The delay of a `Send` or an `After`. If it is `computed`, that goes into `formula` and the result is 0.
    Time delay(double seconds, const Expression& computed, Origin origin, Site& site, Formula& formula);

private:
    using Ids = std::unordered_map<std::string_view, std::uint32_t>;

    void add(const std::vector<Action>& actions, Site& site, std::size_t depth, Commands& commands);
    void add_choice(const Action& action, Site& site, std::size_t depth, Commands& commands);
    Command command(const Action& action, Site& site);
    void resolve_call(Command& command, Site& site);
    void resolve_assignment(Command& command, Site& site);
    void resolve_event(Command& command, Site& site);
    static std::uint32_t intern(std::string_view name, Ids& ids, std::vector<std::string>& names);
    Problem& fail(Problem::Kind kind, Origin origin, std::string message);

    Table& table_;
    Ids call_ids_;
    Ids send_ids_;
};

}  // namespace extkit::machine
