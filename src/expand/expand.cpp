#include "expand/expand.hpp"

#include "expand/advice.hpp"
#include "expand/balance.hpp"
#include "expand/expansion.hpp"

namespace extkit {

Document expand_unworded(const detail::Store& store, const Root& root) {
    return Expansion(store, root).document();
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
