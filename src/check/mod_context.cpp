#include "check/mod_context.hpp"

#include <bit>
#include <utility>

namespace extkit {

Diagnostic& ModContext::raise(const Rule& rule, const RootSymbols& root, const Symbol& symbol, Message message) {
    const auto first_round = static_cast<std::uint32_t>(std::countr_zero(symbol.rounds));
    return raised.emplace_back(Raised{&root, first_round, root.diagnostic(rule, symbol, std::move(message))})
        .diagnostic;
}

Diagnostic& ModContext::raise(const Rule& rule, const RootSymbols& root, Message message) {
    return raised.emplace_back(Raised{&root, 0, {rule, root.start(), std::move(message)}}).diagnostic;
}

Diagnostic& ModContext::raise(const Rule& rule, FileRange place, Message message) {
    return raised.emplace_back(Raised{nullptr, 0, {rule, std::move(place), std::move(message)}}).diagnostic;
}

bool ModContext::can_check(std::string_view check, std::string_view path) {
    std::string why = run.why_unchecked(path);
    if (why.empty()) return true;
    skip(check, why);
    return false;
}

}  // namespace extkit
