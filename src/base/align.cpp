#include "base/align.hpp"

#include <algorithm>
#include <unordered_map>

namespace extkit {
namespace {

using Items = std::span<const std::uint64_t>;

/// Returns the longest subsequence of `pairs`, which are sorted by `before`, that also increases in `after`.
std::vector<Pair> longest_rising(const std::vector<Pair>& pairs) {
    std::vector<std::size_t> ends;  // For each length, the end of the best subsequence.
    std::vector<std::size_t> previous(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const auto place = std::partition_point(ends.begin(), ends.end(),
                                                [&](std::size_t end) { return pairs[end].after < pairs[i].after; });
        if (place != ends.begin()) previous[i] = *(place - 1);
        if (place == ends.end()) {
            ends.push_back(i);
        } else {
            *place = i;
        }
    }
    std::vector<Pair> run(ends.size());
    std::size_t at = ends.empty() ? 0 : ends.back();
    for (auto slot = run.rbegin(); slot != run.rend(); ++slot, at = previous[at]) *slot = pairs[at];
    return run;
}

std::vector<Pair> anchors(Items before, Items after) {
    struct Seen {
        std::size_t in_before = 0;
        std::size_t in_after = 0;
        std::size_t place_after = 0;
    };
    std::unordered_map<std::uint64_t, Seen> seen;
    for (const std::uint64_t item : before) ++seen[item].in_before;
    for (std::size_t i = 0; i < after.size(); ++i) {
        ++seen[after[i]].in_after;
        seen[after[i]].place_after = i;
    }
    std::vector<Pair> unique;
    for (std::size_t i = 0; i < before.size(); ++i) {
        const Seen& item = seen[before[i]];
        if (item.in_before == 1 && item.in_after == 1) unique.push_back({i, item.place_after});
    }
    return longest_rising(unique);
}

/// Pairs what lies between two anchors.
class GapAligner {
public:
    GapAligner(Items before, Items after, std::vector<Pair>& pairs) : before_(before), after_(after), pairs_(pairs) {}

    void fill(Pair from, Pair to) {
        while (from.before < to.before && from.after < to.after && same(from.before, from.after)) {
            pairs_.push_back({from.before++, from.after++});
        }
        const std::size_t end = to.before;
        while (from.before < to.before && from.after < to.after && same(to.before - 1, to.after - 1)) {
            to = {to.before - 1, to.after - 1};
        }
        const Pair size = {to.before - from.before, to.after - from.after};
        if (std::min(size.before, size.after) <= widest_table && std::max(size.before, size.after) <= longest_table) {
            pair_most(from, size);
        } else {
            pair_by_position(from, size);
        }
        while (to.before < end) pairs_.push_back({to.before++, to.after++});
    }

private:
    static constexpr std::size_t widest_table = 500;
    static constexpr std::size_t longest_table = 5000;

    [[nodiscard]] bool same(std::size_t i, std::size_t j) const { return before_[i] == after_[j]; }

    /// A longest common subsequence, by the usual table.
    void pair_most(Pair from, Pair size) {
        std::vector<std::uint16_t> table((size.before + 1) * (size.after + 1));
        const auto common = [&](std::size_t i, std::size_t j) -> auto& {
            return table[i * (size.after + 1) + j];
        };
        for (std::size_t i = size.before; i-- > 0;) {
            for (std::size_t j = size.after; j-- > 0;) {
                common(i, j) = same(from.before + i, from.after + j)
                                   ? static_cast<std::uint16_t>(common(i + 1, j + 1) + 1)
                                   : std::max(common(i + 1, j), common(i, j + 1));
            }
        }
        for (std::size_t i = 0, j = 0; i < size.before && j < size.after;) {
            if (same(from.before + i, from.after + j)) {
                pairs_.push_back({from.before + i++, from.after + j++});
            } else {
                ++(common(i + 1, j) >= common(i, j + 1) ? i : j);
            }
        }
    }

    void pair_by_position(Pair from, Pair size) {
        for (std::size_t i = 0; i < std::min(size.before, size.after); ++i) {
            if (same(from.before + i, from.after + i)) pairs_.push_back({from.before + i, from.after + i});
        }
    }

    Items before_;
    Items after_;
    std::vector<Pair>& pairs_;
};

}  // namespace

std::vector<Pair> align(Items before, Items after) {
    std::vector<Pair> pairs;
    GapAligner gaps(before, after, pairs);
    Pair from;
    for (const Pair anchor : anchors(before, after)) {
        gaps.fill(from, anchor);
        pairs.push_back(anchor);
        from = {anchor.before + 1, anchor.after + 1};
    }
    gaps.fill(from, {before.size(), after.size()});
    return pairs;
}

}  // namespace extkit
