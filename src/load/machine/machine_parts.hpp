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

    /// Adds the actions of a block such as `{Enter ...}`. `depth` counts the `When`s around it.
    void read_actions(Node block, std::vector<Action>& actions, std::size_t depth = 0);
    /// `{On ...}`, `{Always ...}` or `{After ...}`.
    std::optional<Transition> read_transition(Node block, Transition::Trigger trigger);
    /// `{Initial "a"... ACTION...}`.
    Initial read_initial(Node block);
    /// The inside of `{History "h" {To "a"...} ACTION...}`.
    Initial read_history_default(Node block);
    /// A name and a value: a `Var`, a `Function`, or a `Field` of an `Event`.
    std::optional<Variable> read_variable(Node block, std::string_view shape);
    std::optional<EventType> read_event(Node block);

    /// Reports a block that is none of `known`, and suppresses later errors about its name.
    Reader::Report reject(Node block, std::span<const std::string_view> known);
    /// Whether `block` is the first of its kind, which is then kept in `first`. If not, reports it.
    bool is_first(Node block, Node& first);

    /// Whether `name` may have been declared by a block that could not be read.
    [[nodiscard]] bool excuses(const std::string& name) const { return excused_.contains(name); }
    /// Whether a block has been left out, so that the model is not what its author meant.
    [[nodiscard]] bool lost_something() const { return lost_; }
    /// Notes that a block is left out, for a reason that has been reported.
    void lose(Node block);
    /// The arguments of `Do` that are text.
    [[nodiscard]] std::span<const Node> text_arguments() const { return text_arguments_; }

private:
    // machine_actions.cpp
    /// False if the block is no action.
    bool read_action(Node block, std::vector<Action>& actions, std::size_t depth = 0);
    void read_choice(Node block, std::vector<Action>& actions, std::size_t depth);
    bool read_call(Node block, Action& action);
    bool read_raise(Node block, Action& action);
    bool read_send(Node block, Action& action);
    void read_delay(Node block, Action& action);
    void read_field(Node block, Action& action);
    double read_seconds(Node value);
    /// A `{Value ...}`. The result has no terms if it is wrong.
    Expression read_computed(Node block);
    Expression read_computed_delay(Node block, Node computed);
    bool holds_only(Node block, std::string_view key, std::string_view shape);
    void reject_among_actions(Node block, std::span<const std::string_view> known);

    // machine_parts.cpp
    void read_destination(Node block, Transition::Kind kind, Transition& transition);
    std::vector<Reference> read_references(Node block);
    std::optional<Expression> read_expression(Node value);
    std::optional<Value> read_value(Node value, bool words_are_strings);
    /// Whether it has from `least` to `most` values and no blocks.
    bool has_shape(Node block, std::size_t least, std::size_t most, std::string_view shape);

    Reader& reader_;
    std::unordered_set<std::string> excused_;
    std::vector<Node> text_arguments_;
    bool lost_ = false;
};

}  // namespace extkit::machine
