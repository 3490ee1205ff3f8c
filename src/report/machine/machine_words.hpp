#pragma once

// The parts of a statechart in words and in JSON, for traces and pictures.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json_writer.hpp"
#include "extkit/runtime/machine.hpp"

namespace extkit::machine {

/// The blocks of actions of a state, in the order in which they are shown.
inline constexpr std::pair<std::string_view, std::vector<Action> State::*> shown_blocks[] = {{"enter", &State::enter},
                                                                                             {"update", &State::update},
                                                                                             {"pause", &State::pause},
                                                                                             {"resume", &State::resume},
                                                                                             {"exit", &State::exit}};

/// `3`, `"text"` or `true`.
std::string in_words(const Value& value);
/// A line for each action, such as `do play "a.avi"`, `set lives = lives - 1` or `[hp == 0] raise die`.
std::vector<std::string> in_words(const std::vector<Action>& actions);
/// What sets a transition off, with its guard: `died [lives > 1]`.
std::string trigger_in_words(const Transition& transition);
/// With its source and where it leads: `level: died [lives > 1] -> menu`.
std::string transition_in_words(const State& source, const Transition& transition);

/// Such as `exit` or `do`.
std::string_view kind_in_words(const Trace& trace);
/// The rest of its line in a log, with the values that it has in `instance`.
std::string in_words(const Trace& trace, const Instance& instance);

void write_value(JsonWriter& json, const Value& value);

}  // namespace extkit::machine
