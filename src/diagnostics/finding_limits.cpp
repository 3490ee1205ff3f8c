#include "diagnostics/finding_limits.hpp"

#include "base/text.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/source_file.hpp"

namespace extkit {

Finding too_many_findings(Location location) {
    Finding finding = make_finding(macro_rule("limit-exceeded"), std::move(location),
                                   "after " + counted(most_findings, "finding") + ", the rest are left out");
    finding.help = "mend the others, and check again";
    return finding;
}

}  // namespace extkit
