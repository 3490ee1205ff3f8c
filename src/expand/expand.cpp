#include "expand/expand.hpp"

#include "diagnostics/rules/syntax.hpp"
#include "expand/advice.hpp"
#include "expand/balance.hpp"
#include "expand/expander.hpp"

namespace extkit {

Document expand_unworded(const detail::Store& store, const Root& root) {
    auto tree = std::make_shared<detail::Tree>();
    const Balance balance = Expander(store, root, {}, *tree).run();
    if (balance.holds()) return detail::Access::document(std::move(tree));

    // Whether a text may leave a block open is known only at the end, so repairing a lost brace takes a second pass.
    RepairPlan plan = plan_repairs(*tree, balance);
    // `check` uses the repaired text, to avoid follow-on errors. All other callers get what the game reads.
    if (!plan.repairs.empty() && (!plan.game_reads_it || root.repairs_all_braces)) {
        auto repaired = std::make_shared<detail::Tree>();
        Expander(store, root, plan.repairs, *repaired).run();
        tree = std::move(repaired);
    }
    // A `)` that was written in place of a closer is part of that mistake.
    std::erase_if(tree->diagnostics, [&](const Diagnostic& diagnostic) {
        return diagnostic.rule == syntax_rule("stray-parenthesis").name &&
               std::ranges::count(plan.mistyped_closers, diagnostic.place) > 0;
    });
    std::ranges::move(plan.diagnostics, std::back_inserter(tree->diagnostics));
    return detail::Access::document(std::move(tree));
}

Document expand(const detail::Store& store, const Root& root) {
    Document document = expand_unworded(store, root);
    static_cast<void>(document.findings());
    return document;
}

Document unreadable_document(std::string name, std::string_view cause) {
    auto tree = std::make_shared<detail::Tree>();
    tree->nodes = detail::Access::tree(Document()).nodes;
    tree->frames.emplace_back();
    tree->diagnostics.push_back(unreadable_file(name, cause));
    tree->name = std::move(name);
    tree->incomplete = true;
    tree->nodes.front().set(detail::NodeData::has_error);
    return detail::Access::document(std::move(tree));
}

}  // namespace extkit
