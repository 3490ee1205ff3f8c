#pragma once

// The parts of a statechart in words and in JSON, for traces and pictures.

#include <string>

#include "base/json_writer.hpp"
#include "extkit/model/machine.hpp"

namespace extkit::machine {

/// `3`, `"text"` or `true`.
std::string in_words(const Value& value);
/// Such as `do play "a.avi"` or `set lives = lives - 1`.
std::string in_words(const Action& action);
/// What sets a transition off, with its guard: `died [lives > 1]`.
std::string trigger_in_words(const Transition& transition);

void write_value(JsonWriter& json, const Value& value);

}  // namespace extkit::machine
