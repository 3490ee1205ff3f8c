#pragma once

#include <span>

#include "check/rules/topics.hpp"

namespace extkit {

class ItemCatalogue;

/// Items, and what is loaded into them.
Topic item_topic();

/// The rules on single blocks, and those that yield the traits of an item.
std::span<const BlockRule> item_block_rules();
/// What one root hands out: each weapon against its load, and a soldier's guns against his spare rounds.
void check_loads(ModContext& mod, ItemCatalogue& catalogue, const RootSymbols& root);

}  // namespace extkit
