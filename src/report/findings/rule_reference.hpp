#pragma once

// The rule tables for people: `extkit explain` and docs/rules.md.

#include <string>
#include <string_view>
#include <vector>

#include "extkit/source/finding.hpp"

namespace extkit {

/// The rules that can lie behind a message of the game, which may be a part of one or a whole line of the log.
std::vector<const Rule*> rules_behind(std::string_view game_message);

std::string explain_rule(const Rule& rule, bool colour);
std::string rule_list(const std::vector<const Rule*>& rules);
std::string rules_as_json(const std::vector<const Rule*>& rules);

/// The page docs/rules.md.
std::string rule_reference();

}  // namespace extkit
