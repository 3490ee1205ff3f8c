#pragma once

// Helpers for reporting names that are not declared.

#include <algorithm>
#include <cstddef>

#include "diagnostics/rules/macros.hpp"
#include "diagnostics/source_file.hpp"
#include "expand/tree.hpp"
#include "extkit/document/document.hpp"

namespace extkit {

/// A suggestion looks at every name, so a file with countless unknown names gets them only for the first.
inline constexpr std::size_t most_suggestions = 100;

/// A problem in text that already has a warning is suppressed, so that one mistake gives one finding. If no other error
/// then says that the model cannot run, the loader adds the problem with this function.
inline Finding refusal(const Document& document, const Rule& rule, std::uint32_t origin, std::string message) {
    return make_finding(rule, document.node(origin).location(), std::move(message));
}

/// Whether text is missing from the document, which may be where a name is declared.
inline bool has_gaps(const Document& document) {
    return std::ranges::any_of(detail::Access::tree(document).diagnostics, [](const Diagnostic& each) {
        return each.severity == Severity::error || each.rule == macro_rule("missing-include").name ||
               each.rule == macro_rule("unfollowed-include").name || each.rule == macro_rule("unknown-macro").name;
    });
}

}  // namespace extkit
