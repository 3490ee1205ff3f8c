#include "diagnostics/finding_limits.hpp"

#include "diagnostics/rules/macros.hpp"

namespace extkit {

Diagnostic too_many_findings(FileRange place) {
    Diagnostic diagnostic(macro_rule("limit-exceeded"), std::move(place),
                          Message("after {} findings, the rest are left out", most_findings));
    diagnostic.help = "fix the others, and check again";
    return diagnostic;
}

}  // namespace extkit
