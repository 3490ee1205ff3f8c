#include "document/syntax_errors.hpp"

#include <algorithm>
#include <array>

#include "diagnostics/rules/files.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/rules/syntax.hpp"
#include "expand/tree.hpp"
#include "syntax/mistake.hpp"

namespace extkit {
namespace {

bool is_about_syntax(std::string_view rule) {
    static constexpr std::array others = {
        file_rule("wrong-encoding").name,       file_rule("unreadable-file").name,
        macro_rule("limit-exceeded").name,      macro_rule("unknown-directive").name,
        macro_rule("malformed-directive").name, macro_rule("malformed-arguments").name};
    if (rule == syntax_rule("angle-brackets").name) return false;
    return std::ranges::find(others, rule) != others.end() ||
           std::ranges::any_of(syntax_rules, [rule](const Rule& each) { return each.name == rule; });
}

}  // namespace

std::vector<Finding> syntax_errors(const Document& document) {
    std::vector<Finding> errors;
    for (const Finding& finding : document.findings()) {
        const bool is_own_error = finding.severity == Severity::error && finding.location.file == document.file();
        if (is_own_error && is_about_syntax(finding.rule)) errors.push_back(finding);
    }
    const auto& files = detail::Access::tree(document).files;
    if (!errors.empty() || files.empty() || files.front()->syntax.flaws.empty()) return errors;

    // The expander does not report a broken token that follows a lesser mistake, or that an includer might complete.
    const ParsedFile& file = *files.front();
    const Mistake mistake = diagnose(file.syntax, file.syntax.flaws.front());
    errors.push_back(to_finding({*mistake.rule, file.range(mistake.offset, mistake.length), mistake.message}));
    errors.back().severity = Severity::error;
    return errors;
}

}  // namespace extkit
