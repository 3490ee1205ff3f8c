#include "expand/expand.hpp"

#include "base/text.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/rules/syntax.hpp"
#include "expand/balance.hpp"
#include "expand/expander.hpp"

namespace extkit {

Document expand(const detail::Store& store, const Root& root) {
    auto tree = std::make_shared<detail::Tree>();
    const Balance balance = Expander(store, root, {}, *tree).run();
    if (balance.holds()) return detail::Access::document(std::move(tree));

    // Whether a text may leave a block open shows only at the end, so a lost brace takes a second reading to mend.
    RepairPlan plan = plan_repairs(*tree, balance);
    // A check goes by what was meant, so that nothing follows from the mistake; all else by what the game reads.
    if (!plan.repairs.empty() && (!plan.game_reads_it || root.is_for_check)) {
        auto mended = std::make_shared<detail::Tree>();
        Expander(store, root, plan.repairs, *mended).run();
        tree = std::move(mended);
    }
    for (const Finding& finding : plan.findings) {
        if (finding.notes.empty()) continue;
        const Location& end = finding.notes.front().location;
        std::erase_if(tree->findings, [&](const Finding& other) {
            return other.rule == syntax_rule("stray-parenthesis").name && other.location.offset == end.offset &&
                   other.location.file == end.file;
        });
    }
    std::ranges::move(plan.findings, std::back_inserter(tree->findings));
    return detail::Access::document(std::move(tree));
}

Document unreadable_document(std::string name, std::string_view cause) {
    auto tree = std::make_shared<detail::Tree>(detail::Access::tree(Document()));
    tree->findings.push_back(make_finding(file_rule("unreadable-file"), {.file = name},
                                          "cannot read " + code(name) + ": " + std::string(cause)));
    tree->name = std::move(name);
    tree->incomplete = true;
    tree->nodes.front().set(detail::NodeData::has_error);
    return detail::Access::document(std::move(tree));
}

}  // namespace extkit
