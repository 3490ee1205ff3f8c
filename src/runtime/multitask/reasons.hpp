#pragma once

// Why something waits, fails or ends, put into words.

#include <span>
#include <string_view>
#include <vector>

#include "runtime/multitask/scheduler/performer.hpp"

namespace extkit::multitask {

[[nodiscard]] Reason cancelled_reason();
[[nodiscard]] Reason crowded_reason();
[[nodiscard]] Reason unknown_reason();
[[nodiscard]] Reason removed_reason(std::string_view thing);
/// Why a newcomer must wait for `blocker`.
[[nodiscard]] Reason blocked_reason(const Activity& blocker, std::vector<std::string_view> parts);
/// Why an activity ends for `newcomer`.
[[nodiscard]] Reason displaced_reason(const Interaction& newcomer, std::vector<std::string_view> parts);
/// Why a query has no plan. It searches again to name the parts.
[[nodiscard]] Reason obstacle_reason(Search& search, const Query& query, const Stance& stance, Obstacle obstacle);

/// `holder` has the slot, or a place on the surface of the object, for `interaction`.
[[nodiscard]] Reason slot_reason(const Search& search, const StageSlot& slot, std::string_view interaction);
[[nodiscard]] Reason surface_reason(const Stage& stage, Index object, Index holder, std::string_view interaction);
/// Another actor has the portable thing, or is fetching it.
[[nodiscard]] Reason carried_reason(const Stage& stage, Index thing, std::string_view interaction);
/// The surface is full until a promised `Take`.
[[nodiscard]] Reason take_reason(const Search& search, const Promise& take);
/// Why a requirement of `actor` is not met by `thing`, which may be `none`, and who has promised to meet it.
[[nodiscard]] Reason requirement_reason(const Search& search, const Setting& requirement, Index thing, Index actor);

}  // namespace extkit::multitask
