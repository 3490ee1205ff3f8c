#include "expand/expansion.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "diagnostics/rules/syntax.hpp"
#include "expand/folding.hpp"

namespace extkit {
namespace {

void sort_ids(std::vector<std::uint32_t>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

}  // namespace

Expansion::Expansion(const detail::Store& store, const Root& root, SectionUse sections)
    : tree_(std::make_shared<detail::Tree>()) {
    const auto read_again = [&] {
        expander_.reset();
        tree_ = std::make_shared<detail::Tree>();
        return expander_.emplace(store, root, plan_.repairs, *tree_).run();
    };
    Balance balance = expander_.emplace(store, root, plan_.repairs, *tree_, sections).run();
    if (balance.holds()) return;
    if (sections.noted != nullptr) *sections.noted = {};
    if (sections.earlier != nullptr) balance = read_again();
    ends_in_doubt_ = balance.unclosed == 0 && balance.strays == 1;

    // Whether a text may leave a block open is known only at the end, so repairing a lost brace takes a second pass.
    plan_ = plan_repairs(*tree_, balance);
    // `check` uses the repaired text, to avoid follow-on errors. All other callers get what the game reads.
    if (!plan_.repairs.empty() && (!plan_.game_reads_it || root.repairs_all_braces)) {
        // The plan points into the files of the first tree.
        const std::vector<std::shared_ptr<const ParsedFile>> files = tree_->files;
        read_again();
    }
    // A `)` that was written in place of a closer is part of that mistake.
    std::erase_if(tree_->diagnostics, [&](const Diagnostic& diagnostic) {
        return diagnostic.rule == syntax_rule("stray-parenthesis").name &&
               std::ranges::count(plan_.mistyped_closers, diagnostic.place) > 0;
    });
    std::ranges::move(plan_.diagnostics, std::back_inserter(tree_->diagnostics));
}

bool Expansion::can_switch() const {
    // Switching keeps a second array of nodes, for which a root near the limits has no room.
    constexpr std::size_t most_nodes = 1U << 22U;
    return expander_ && !expander_->mod_lists().all.empty() && !ends_in_doubt_ &&
           expander_->frame_count() < detail::NodeData::most_frames &&
           (first_ || tree_->nodes.front().end <= most_nodes);
}

std::vector<std::uint32_t> Expansion::holders() const {
    std::vector<std::uint32_t> ids;
    if (!expander_ || !can_switch()) return ids;
    for (const ModList& list : expander_->mod_lists().all)
        ids.insert(ids.end(), list.holders.begin(), list.holders.end());
    sort_ids(ids);
    return ids;
}

Expansion::FirstNodes Expansion::take_first_nodes() {
    detail::Tree& tree = *tree_;
    tree.nodes.resize(tree.nodes.front().end);
    FirstNodes first{static_cast<std::uint32_t>(tree.folds.arrays.size()), tree.placeholders, tree.quoted_placeholders};
    tree.folds.arrays.push_back(std::exchange(tree.nodes, {}));
    return first;
}

/// Builds the tree of one flag from the nodes of the first reading and the lists of that flag.
class Expansion::Switch {
public:
    Switch(detail::Tree& tree, Expander& expander, const FirstNodes& first, std::vector<std::uint32_t> holders)
        : tree_(tree),
          expander_(expander),
          first_(first),
          nodes_(tree.folds.arrays[first.array]),
          difference_{.holders = std::move(holders)} {}

    bool add(const ModList& list) {
        copy_up_to(list.first_node);
        std::vector<std::uint32_t> holders = list.holders;
        for (std::uint32_t& holder : holders) holder = difference_.new_id(holder);
        const std::optional<std::uint32_t> new_last = list.is_on ? size_ : expander_.read_content(list, holders);
        if (new_last) note_change(list.last_node, *new_last, holders);
        return new_last.has_value();
    }

    FlagDifference finish() {
        copy_up_to(static_cast<std::uint32_t>(nodes_.size()));
        tree_.nodes.resize(size_);
        return std::move(difference_);
    }

private:
    /// The nodes from `next_` to `last` have become those up to `new_last`. `holders` are the new ids around them.
    void note_change(std::uint32_t last, std::uint32_t new_last, std::span<const std::uint32_t> holders) {
        for (const std::uint32_t holder : holders) tree_.nodes[holder].end += (new_last - size_) - (last - next_);
        difference_.changes.push_back({next_, last, size_, new_last});
        next_ = last;
        size_ = new_last;
    }

    void copy_plainly(std::uint32_t end) {
        const auto copy_ids = [&](const std::vector<std::uint32_t>& ids, std::vector<std::uint32_t>& copies) {
            for (auto id = std::ranges::lower_bound(ids, next_); id != ids.end() && *id < end; ++id)
                copies.push_back(*id - next_ + size_);
        };
        copy_ids(first_.placeholders, tree_.placeholders);
        copy_ids(first_.quoted_placeholders, tree_.quoted_placeholders);
        size_ = expander_.append(nodes_.subspan(next_, end - next_), next_);
        next_ = end;
    }

    [[nodiscard]] bool hides_nothing(std::uint32_t block) const {
        const auto holds_any = [&](const std::vector<std::uint32_t>& ids) {
            const auto id = std::ranges::lower_bound(ids, block);
            return id != ids.end() && *id < nodes_[block].end;
        };
        return !holds_any(first_.placeholders) && !holds_any(first_.quoted_placeholders) &&
               !std::ranges::binary_search(difference_.holders, block);
    }

    void copy_up_to(std::uint32_t end) {
        for (std::uint32_t id = next_; id < end;) {
            const detail::NodeData& node = nodes_[id];
            const bool is_block = node.kind() == Node::Kind::block;
            if (!is_block || (node.end - id < tree_.folds.least_nodes && node.end <= end)) {
                id = is_block ? node.end : id + 1;
                continue;
            }
            while (!outer_.empty() && nodes_[outer_.back()].end <= id) outer_.pop_back();
            if (detail::can_fold(tree_.folds, {first_.array, id}) && hides_nothing(id)) {
                fold(id);
                id = next_;
            } else {
                outer_.push_back(id++);
            }
        }
        copy_plainly(end);
    }

    void fold(std::uint32_t block) {
        copy_plainly(block);
        size_ = expander_.append(detail::fold(tree_.folds, {first_.array, block}), 0);
        next_ = block + 2;
        std::vector<std::uint32_t> holders = outer_;
        for (std::uint32_t& holder : holders) holder = difference_.new_id(holder);
        note_change(nodes_[block].end, size_, holders);
    }

    detail::Tree& tree_;
    Expander& expander_;
    const FirstNodes& first_;
    std::span<const detail::NodeData> nodes_;
    FlagDifference difference_;
    std::vector<std::uint32_t> outer_;  ///< The blocks that have been entered, by their first ids.
    std::uint32_t next_ = 0;            ///< In the first reading.
    std::uint32_t size_ = 0;
};

std::optional<FlagDifference> Expansion::switch_on(std::string_view flag) {
    if (!expander_ || !can_switch()) return std::nullopt;
    std::vector<const ModList*> lists;
    std::vector<std::uint32_t> holders = {0};
    for (const ModList& list : expander_->mod_lists().all) {
        if (list.flag != flag) continue;
        if (!list.is_self_contained) return std::nullopt;
        lists.push_back(&list);
        holders.insert(holders.end(), list.holders.begin(), list.holders.end());
    }
    sort_ids(holders);
    if (!first_) first_ = take_first_nodes();
    expander_->start_rereading();
    Switch switched(*tree_, *expander_, *first_, std::move(holders));
    for (const ModList* list : lists) {
        if (!switched.add(*list)) return std::nullopt;
    }
    return switched.finish();
}

}  // namespace extkit
