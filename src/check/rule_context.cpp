#include "extkit/check/rule_context.hpp"

#include "check/context.hpp"

namespace extkit {

Reader& RuleContext::reader() const {
    return context_.reader;
}

std::string_view RuleContext::path() const {
    return context_.path;
}

std::optional<Game> RuleContext::game() const {
    return context_.run.game();
}

const Workspace& RuleContext::workspace() const {
    return context_.run.workspace();
}

std::optional<Document> RuleContext::read(std::string_view path) const {
    return context_.run.read(path);
}

}  // namespace extkit
