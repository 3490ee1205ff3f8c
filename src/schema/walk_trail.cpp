#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "schema/walk.hpp"

namespace extkit {

bool Walk::is_on_trail(const Level& level) {
    // An actor's key is reported only once for a plain entity, so there one block bears on the next.
    if (options_.trail == nullptr || level.plain_type || (!levels_.empty() && !levels_.back().is_on_trail))
        return false;
    Trail& trail = *options_.trail;
    Trail::Entry entry{level.block.id(), level.shape, level.parent, level.is_loose};
    if (options_.difference == nullptr) {
        if (!std::ranges::binary_search(trail.holders, entry.block)) return false;
        trail.entries.push_back(entry);
        return true;
    }
    const std::optional<std::uint32_t> first_id = options_.difference->first_id(entry.block);
    const bool keeps_key =
        entry.block == 0 || (first_id && options_.difference->first_id(entry.block + 1) == *first_id + 1);
    if (!first_id || !keeps_key) return false;
    entry.block = *first_id;
    const auto known = std::ranges::lower_bound(trail.entries, entry.block, {}, &Trail::Entry::block);
    return known != trail.entries.end() && *known == entry;
}

void Walk::begin_step(Node block) {
    Trail& trail = *options_.trail;
    levels_.back().step = trail.steps.size();
    trail.steps.push_back({.block = block.id(), .first_symbol = static_cast<std::uint32_t>(trail.symbols.size())});
}

void Walk::end_step() {
    Trail& trail = *options_.trail;
    trail.steps[std::exchange(levels_.back().step, Level::none)].last_symbol =
        static_cast<std::uint32_t>(trail.symbols.size());
}

bool Walk::repeats_step(Node block) const {
    const Trail& trail = *options_.trail;
    const std::optional<std::uint32_t> first_id = options_.difference->first_id(block.id());
    if (!first_id || std::ranges::binary_search(options_.difference->holders, *first_id)) return false;
    const auto step = std::ranges::lower_bound(trail.steps, *first_id, {}, &Trail::Step::block);
    if (step == trail.steps.end() || step->block != *first_id || step->looks_outside) return false;
    options_.symbols->meet_again(
        std::span(trail.symbols).subspan(step->first_symbol, step->last_symbol - step->first_symbol));
    return true;
}

Node Walk::outer_block() {
    ++outside_looks_;
    const Level& level = levels_.back();
    if (level.step != Level::none) options_.trail->steps[level.step].looks_outside = true;
    return level.block;
}

}  // namespace extkit
