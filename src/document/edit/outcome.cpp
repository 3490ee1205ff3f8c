#include "document/edit/outcome.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "document/step_names.hpp"
#include "expand/tree.hpp"

namespace extkit::edit {
namespace {

using detail::Access;

bool is_computed(Node value) {
    return value && Access::data(value).has(detail::NodeData::computed);
}

bool is_same(Node before, Node after) {
    return is_computed(before) || is_computed(after) ? expanded_text(before) == expanded_text(after)
                                                     : detail::spelling_of(before) == detail::spelling_of(after);
}

/// Walks two expansions of one file side by side.
class Walk {
public:
    Outcome run(Node before, Node after) {
        bool in_step = enter(before, after);
        while (in_step && !open_.empty()) {
            Level& level = open_.back();
            if (level.entered == level.before.size()) {
                open_.pop_back();
            } else {
                const std::size_t index = level.entered++;
                in_step = enter(level.before[index], level.after[index]);
            }
        }
        return std::move(outcome_);
    }

private:
    /// The blocks of one parent.
    struct Level {
        std::vector<Node> before;
        std::vector<Node> after;
        std::size_t entered = 0;
        std::vector<std::string> steps;  ///< Worked out only if one of them changes.
    };

    bool enter(Node before, Node after) {
        if (before.key() != after.key()) add(before, 0, before.items().front(), after.items().front());
        auto old_value = before.values().begin();
        auto new_value = after.values().begin();
        for (std::size_t column = 1; *old_value || *new_value; ++column) {
            if (!is_same(*old_value, *new_value)) add(before, column, *old_value, *new_value);
            if (*old_value) ++old_value;
            if (*new_value) ++new_value;
        }
        Level level = {.before = blocks_of(before), .after = blocks_of(after)};
        if (level.before.size() != level.after.size()) {
            outcome_ = {.damage = Note{"blocks would be added or lost here", before.location()}};
            return false;
        }
        if (!level.before.empty()) open_.push_back(std::move(level));
        return true;
    }

    void add(Node block, std::size_t column, Node before, Node after) {
        std::string path;
        for (Level& level : open_) {
            if (level.steps.empty()) level.steps = step_names(level.before);
            path.append(path.empty() ? "" : "/").append(level.steps[level.entered - 1]);
        }
        outcome_.changes.push_back({block, std::move(path), column, before, after});
    }

    std::vector<Level> open_;
    Outcome outcome_;
};

}  // namespace

Outcome outcome_of(const Document& before, const Document& after) {
    std::map<std::string, std::size_t> known;
    for (const Finding& finding : before.findings()) ++known[finding.rule];
    for (const Finding& finding : after.findings()) {
        if (known[finding.rule]-- == 0) return {.damage = Note{finding.message, finding.location}};
    }
    return Walk().run(before.root(), after.root());
}

std::vector<const Change*> changes_for(std::span<const ValueChange> requests, const Outcome& outcome) {
    std::map<std::pair<std::uint32_t, std::size_t>, const Change*> by_value;
    for (const Change& change : outcome.changes) by_value[{change.block.id(), change.column}] = &change;
    std::vector<const Change*> changes;
    for (const ValueChange& request : requests)
        changes.push_back(by_value[{request.match->block.id(), request.index + 1}]);
    return changes;
}

bool is_as_requested(const ValueChange& request, const Change* change) {
    if (request.kind == ValueChange::Kind::keep) return change == nullptr;
    const Node result = change != nullptr ? change->after : request.match->block.value(request.index);
    if (request.kind != ValueChange::Kind::multiply) return expanded_text(result) == request.text;

    // Arithmetic is done in 32 bits, so the order of the factors shows in the last digits.
    constexpr double relative_error = 2e-6;
    const double wanted = scaled_value(request);
    const std::optional<double> number = result.number();
    return number && std::abs(*number - wanted) <= std::abs(wanted) * relative_error + request.rounding;
}

std::string expanded_text(Node value) {
    return is_computed(value) ? fmt::format("{}", value.number().value_or(0)) : to_utf8(detail::spelling_of(value));
}

}  // namespace extkit::edit
