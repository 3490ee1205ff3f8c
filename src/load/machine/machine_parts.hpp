#pragma once

// Reads the parts of a state: its actions and transitions.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "extkit/load/reader.hpp"
#include "extkit/model/machine.hpp"

namespace extkit::machine {

inline constexpr std::size_t any_number = SIZE_MAX;

class PartReader {
public:
    explicit PartReader(Reader& reader) : reader_(reader) {}

    /// Adds the actions of a block such as `{Enter ...}`.
    void read_actions(Node block, std::vector<Action>& actions);
    /// `{On ...}`, `{Always ...}` or `{After ...}`.
    std::optional<Transition> read_transition(Node block, Transition::Trigger trigger);
    /// `{Initial "a"... ACTION...}`.
    Initial read_initial(Node block);
    /// The inside of `{History "h" {To "a"...} ACTION...}`.
    Initial read_history_default(Node block);
    std::optional<Variable> read_variable(Node block);

    /// Reports a block that is none of `known`, and suppresses later errors about its name.
    void reject(Node block, std::span<const std::string_view> known);
    /// Whether `block` is the first of its kind, which is then kept in `first`. If not, reports it.
    bool is_first(Node block, Node& first);

    /// Whether `name` may have been declared by a block that could not be read.
    [[nodiscard]] bool excuses(const std::string& name) const { return excused_.contains(name); }
    /// Whether a block has been left out, so that the model is not what its author meant.
    [[nodiscard]] bool lost_something() const { return lost_; }
    /// Notes that a block is left out, for a reason that has been reported.
    void lose(Node block);

private:
    bool read_action(Node block, std::vector<Action>& actions);
    bool read_send(Node block, Action& action);
    void read_destination(Node block, Transition::Kind kind, Transition& transition);
    std::vector<Reference> read_references(Node block);
    std::optional<Expression> read_expression(Node value);
    std::optional<Value> read_value(Node value, bool words_are_strings);
    /// Whether it has from `least` to `most` values and no blocks.
    bool has_shape(Node block, std::size_t least, std::size_t most, std::string_view shape);

    Reader& reader_;
    std::unordered_set<std::string> excused_;
    bool lost_ = false;
};

}  // namespace extkit::machine
