#include "extkit/document/compare.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <unordered_map>

#include "base/align.hpp"
#include "document/meaning.hpp"
#include "document/step_names.hpp"

namespace extkit {
namespace {

using Kind = Difference::Kind;

constexpr std::size_t unpaired = std::numeric_limits<std::size_t>::max();

/// The blocks of one version of a parent.
struct Side {
    Side(Node parent, const BlockDigests& digests) : blocks(blocks_of(parent)), partners(blocks.size(), unpaired) {
        for (const Node block : blocks) whole.push_back(digests(block));
    }

    std::vector<Node> blocks;
    std::vector<std::size_t> partners;
    std::vector<Digest> whole;
};

/// Matches old blocks to new ones, using the strongest evidence first.
class Pairing {
public:
    Pairing(Side& before, Side& after) : before_(before), after_(after) {}

    void run() {
        for (const Pair pair : align(before_.whole, after_.whole)) join(pair.before, pair.after);
        pair_by([](const Side& side, std::size_t i) { return side.whole[i]; });
        pair_by([](const Side& side, std::size_t i) {
            return combine(key_digest(side.blocks[i]), values_digest(side.blocks[i]));
        });
        pair_by([](const Side& side, std::size_t i) {
            const Node name = name_value(side.blocks[i]);
            return combine(key_digest(side.blocks[i]), name ? value_digest(name) : 0);
        });
        pair_lone_keys();
    }

private:
    void join(std::size_t before, std::size_t after) {
        before_.partners[before] = after;
        after_.partners[after] = before;
    }

    /// Pairs the unmatched blocks that have the same signature, in order.
    void pair_by(Digest (*sign)(const Side&, std::size_t)) {
        std::unordered_map<Digest, std::vector<std::size_t>> waiting;
        for (std::size_t i = before_.blocks.size(); i-- > 0;) {
            if (before_.partners[i] == unpaired) waiting[sign(before_, i)].push_back(i);
        }
        for (std::size_t i = 0; i < after_.blocks.size() && !waiting.empty(); ++i) {
            if (after_.partners[i] != unpaired) continue;
            const auto found = waiting.find(sign(after_, i));
            if (found == waiting.end()) continue;
            join(found->second.back(), i);
            found->second.pop_back();
            if (found->second.empty()) waiting.erase(found);
        }
    }

    /// `{Skin "a"}` became `{Skin "b"}` if it is the only one of its key that is left on each side.
    void pair_lone_keys() {
        std::unordered_map<Digest, std::array<std::vector<std::size_t>, 2>> left;
        for (const Side* side : {&before_, &after_}) {
            for (std::size_t i = 0; i < side->blocks.size(); ++i) {
                if (side->partners[i] == unpaired)
                    left[key_digest(side->blocks[i])][side == &after_ ? 1 : 0].push_back(i);
            }
        }
        for (const auto& [key, sides] : left) {
            if (sides[0].size() == 1 && sides[1].size() == 1) join(sides[0].front(), sides[1].front());
        }
    }

    Side& before_;
    Side& after_;
};

/// For each block, how many of its parent's values precede it. That puts a block before or after an `else`.
std::vector<std::size_t> values_before(Node parent, const Side& side) {
    std::vector<std::size_t> counts;
    auto value = parent.values().begin();
    std::size_t count = 0;
    for (const Node block : side.blocks) {
        for (; *value && (*value).id() < block.id(); ++value) ++count;
        counts.push_back(count);
    }
    return counts;
}

/// Which blocks of `after` have kept their order.
std::vector<bool> in_order(const Side& before, const Side& after) {
    std::vector<std::uint64_t> old_order(before.blocks.size());
    std::iota(old_order.begin(), old_order.end(), 0);
    const std::vector<std::uint64_t> new_order(after.partners.begin(), after.partners.end());
    std::vector<bool> kept(after.blocks.size());
    for (const Pair pair : align(old_order, new_order)) kept[pair.after] = true;
    return kept;
}

class Comparison {
public:
    Comparison(Node before, Node after) : old_digests_(before), new_digests_(after) {
        if (old_digests_(before) != new_digests_(after)) work_.push_back({Kind::changed, {}, {}, before, after});
    }

    std::vector<Difference> run() {
        std::vector<Difference> differences;
        while (!work_.empty()) {
            Task task = std::move(work_.back());
            work_.pop_back();
            if (task.kind == Kind::changed) descend(task);
            if (task.kind == Kind::changed && values_digest(task.before) == values_digest(task.after)) continue;
            differences.push_back({task.kind, std::move(task.path), task.before, task.after});
        }
        return differences;
    }

private:
    /// A difference to report; if it is `changed`, two blocks that differ somewhere.
    struct Task {
        Kind kind = Kind::changed;
        std::string path;
        std::string old_path;
        Node before;
        Node after;
    };

    static std::string below(const std::string& path, const std::string& step) {
        return path.empty() ? step : path + '/' + step;
    }

    void descend(const Task& parent) {
        Side before(parent.before, old_digests_);
        Side after(parent.after, new_digests_);
        Pairing(before, after).run();
        const std::vector<std::string> old_names = step_names(before.blocks);
        const std::vector<std::string> new_names = step_names(after.blocks);
        const std::vector<bool> kept = in_order(before, after);
        const bool same_values = values_digest(parent.before) == values_digest(parent.after);
        const std::vector<std::size_t> old_slots = values_before(parent.before, before);
        const std::vector<std::size_t> new_slots = values_before(parent.after, after);

        const std::size_t first_task = work_.size();
        std::size_t passed = 0;
        const auto add_removed = [&](std::size_t end) {
            for (; passed < end; ++passed) {
                if (before.partners[passed] != unpaired) continue;
                work_.push_back(
                    {Kind::removed, below(parent.old_path, old_names[passed]), {}, before.blocks[passed], {}});
            }
        };
        for (std::size_t i = 0; i < after.blocks.size(); ++i) {
            const std::size_t old = after.partners[i];
            if (old == unpaired) {
                work_.push_back({Kind::added, below(parent.path, new_names[i]), {}, {}, after.blocks[i]});
                continue;
            }
            if (kept[i]) add_removed(old);
            const auto add = [&](Kind kind) {
                work_.push_back({kind, below(parent.path, new_names[i]), below(parent.old_path, old_names[old]),
                                 before.blocks[old], after.blocks[i]});
            };
            if (!kept[i] || (same_values && old_slots[old] != new_slots[i])) add(Kind::moved);
            if (before.whole[old] != after.whole[i]) add(Kind::changed);
        }
        add_removed(before.blocks.size());
        std::reverse(work_.begin() + static_cast<std::ptrdiff_t>(first_task), work_.end());
    }

    BlockDigests old_digests_;
    BlockDigests new_digests_;
    std::vector<Task> work_;  ///< A stack: the next task is the last.
};

}  // namespace

std::string_view to_string(Difference::Kind kind) {
    static constexpr std::array<std::string_view, 4> names = {"changed", "added", "removed", "moved"};
    return names.at(static_cast<std::size_t>(kind));
}

std::vector<Difference> compare(Node before, Node after) {
    return Comparison(before, after).run();
}

}  // namespace extkit
