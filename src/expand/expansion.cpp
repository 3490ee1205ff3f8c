#include "expand/expansion.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "diagnostics/rules/syntax.hpp"

namespace extkit {
namespace {

void sort_ids(std::vector<std::uint32_t>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

/// This saves reading all the lists before one that will most likely be refused.
bool writes_define(const ModList& list) {
    for (std::uint32_t index = list.first_token; index < list.last_token; ++index) {
        if (list.syntax->tokens[index].opens_list() && list.syntax->form(index) == Form::define) return true;
    }
    return false;
}

/// Appends runs of nodes from other arrays, with the ids of the placeholders among them.
struct NodeCopier {
    RawVector<detail::NodeData> nodes;
    std::vector<std::uint32_t> placeholders;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(nodes.size()); }

    void append(const RawVector<detail::NodeData>& from, const std::vector<std::uint32_t>& their_placeholders,
                std::uint32_t first, std::uint32_t last) {
        const std::uint32_t shift = size() - first;  // It wraps around when nodes move to the front.
        nodes.resize(nodes.size() + (last - first));
        detail::copy_nodes(std::span(from).subspan(first, last - first), nodes.data() + (first + shift), shift);
        for (auto id = std::ranges::lower_bound(their_placeholders, first);
             id != their_placeholders.end() && *id < last; ++id)
            placeholders.push_back(*id + shift);
    }
};

}  // namespace

Expansion::Expansion(const detail::Store& store, const Root& root) : tree_(std::make_shared<detail::Tree>()) {
    const Balance balance = expander_.emplace(store, root, plan_.repairs, *tree_).run();
    if (balance.holds()) return;
    ends_in_doubt_ = balance.unclosed == 0 && balance.strays == 1;

    // Whether a text may leave a block open is known only at the end, so repairing a lost brace takes a second pass.
    plan_ = plan_repairs(*tree_, balance);
    // `check` uses the repaired text, to avoid follow-on errors. All other callers get what the game reads.
    if (!plan_.repairs.empty() && (!plan_.game_reads_it || root.repairs_all_braces)) {
        // The plan points into the files of the first tree.
        const std::vector<std::shared_ptr<const ParsedFile>> files = tree_->files;
        expander_.reset();
        tree_ = std::make_shared<detail::Tree>();
        expander_.emplace(store, root, plan_.repairs, *tree_).run();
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
    const std::size_t nodes = first_nodes_.empty() ? tree_->nodes.size() : first_nodes_.size();
    return expander_ && !expander_->mod_lists().all.empty() && !ends_in_doubt_ && nodes <= most_nodes;
}

std::vector<std::uint32_t> Expansion::holders() const {
    std::vector<std::uint32_t> ids;
    if (!expander_ || !can_switch()) return ids;
    for (const ModList& list : expander_->mod_lists().all)
        ids.insert(ids.end(), list.holders.begin(), list.holders.end());
    sort_ids(ids);
    return ids;
}

std::optional<FlagDifference> Expansion::switch_on(std::string_view flag) {
    if (!expander_ || !can_switch()) return std::nullopt;
    std::vector<Switched> lists;
    for (const ModList& list : expander_->mod_lists().all) {
        if (list.flag != flag) continue;
        if (!list.is_self_contained || writes_define(list)) return std::nullopt;
        lists.push_back({&list, {}});
    }
    if (first_nodes_.empty()) {
        first_nodes_ = std::move(tree_->nodes);
        first_placeholders_ = std::move(tree_->placeholders);
    }
    // The last round's array is used again, since fresh memory costs more than filling it.
    if (tree_->nodes.capacity() > spare_nodes_.capacity()) spare_nodes_ = std::exchange(tree_->nodes, {});
    expander_->start_rereading();
    for (Switched& each : lists) {
        if (each.list->is_on) continue;
        const std::optional<Expander::Content> content = expander_->read_content(*each.list);
        if (!content) {
            tree_->nodes = RawVector<detail::NodeData>();
            return std::nullopt;
        }
        each.content = *content;
    }
    return splice(lists);
}

FlagDifference Expansion::splice(const std::vector<Switched>& lists) {
    FlagDifference difference{.holders = {0}};
    NodeCopier spliced{std::exchange(spare_nodes_, {})};
    spliced.nodes.clear();
    std::size_t most_nodes = first_nodes_.size();
    for (const Switched& each : lists) most_nodes += each.content.last - each.content.first;
    if (spliced.nodes.capacity() < most_nodes) spliced.nodes.reserve(most_nodes + most_nodes / 8);
    std::uint32_t copied = 0;
    for (const auto& [list, content] : lists) {
        spliced.append(first_nodes_, first_placeholders_, copied, list->first_node);
        const std::uint32_t new_first = spliced.size();
        spliced.append(tree_->nodes, tree_->placeholders, content.first, content.last);
        difference.splices.push_back({list->first_node, list->last_node, new_first, spliced.size()});
        copied = list->last_node;
    }
    spliced.append(first_nodes_, first_placeholders_, copied, static_cast<std::uint32_t>(first_nodes_.size()));

    for (const auto& [list, content] : lists) {
        const std::uint32_t growth = (content.last - content.first) - (list->last_node - list->first_node);
        for (const std::uint32_t holder : list->holders) spliced.nodes[difference.new_id(holder)].end += growth;
        if (content.marks_holder)
            spliced.nodes[difference.new_id(list->holders.back())].set(detail::NodeData::has_error);
        difference.holders.insert(difference.holders.end(), list->holders.begin(), list->holders.end());
    }
    sort_ids(difference.holders);
    tree_->nodes = std::move(spliced.nodes);
    tree_->placeholders = std::move(spliced.placeholders);
    return difference;
}

}  // namespace extkit
