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
    const std::size_t nodes = first_.nodes.empty() ? tree_->nodes.size() : first_.nodes.size();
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
    std::vector<const ModList*> lists;
    for (const ModList& list : expander_->mod_lists().all) {
        if (list.flag != flag) continue;
        if (!list.is_self_contained || writes_define(list)) return std::nullopt;
        lists.push_back(&list);
    }
    if (first_.nodes.empty()) first_ = {std::move(tree_->nodes), std::move(tree_->placeholders)};
    expander_->start_rereading(first_);

    FlagDifference difference{.holders = {0}};
    std::uint32_t copied = 0;
    for (const ModList* list : lists) {
        const std::uint32_t new_first = expander_->copy_from(first_, copied, list->first_node);
        std::vector<std::uint32_t> holders = list->holders;
        for (std::uint32_t& holder : holders) holder = difference.new_id(holder);
        const std::optional<std::uint32_t> new_last = list->is_on ? new_first : expander_->read_content(*list, holders);
        if (!new_last) {
            tree_->nodes = RawVector<detail::NodeData>();
            return std::nullopt;
        }
        const std::uint32_t growth = (*new_last - new_first) - (list->last_node - list->first_node);
        for (const std::uint32_t holder : holders) tree_->nodes[holder].end += growth;
        difference.splices.push_back({list->first_node, list->last_node, new_first, *new_last});
        difference.holders.insert(difference.holders.end(), list->holders.begin(), list->holders.end());
        copied = list->last_node;
    }
    tree_->nodes.resize(expander_->copy_from(first_, copied, static_cast<std::uint32_t>(first_.nodes.size())));
    sort_ids(difference.holders);
    return difference;
}

}  // namespace extkit
