#pragma once

// The parts of the roster topic. grammar/schema/rosters.ext says at which blocks each runs.

#include "check/rules/topics.hpp"

namespace extkit::rosters {

// cards.cpp: the names in one card.
void read_card(BlockContext& at);
void read_breed_card(BlockContext& at);
void read_content(BlockContext& at);
void read_card_pictures(BlockContext& at);
void check_whole_name(BlockContext& at);

// presets.cpp: the values of game modes and armies.
void check_unit_set(BlockContext& at);
void check_unit_limits(BlockContext& at);
void check_columns(BlockContext& at);
void report_unread_key(BlockContext& at);
void read_army_id(BlockContext& at);
void check_highest_army_id(BlockContext& at);

// research.cpp: one tree by itself, and its links to armies and cards.
void check_research_tree(BlockContext& at);
void check_research_links(ModContext& mod);

// lists.cpp: each roster as a whole.
void check_lists(ModContext& mod);

}  // namespace extkit::rosters
