#include "source/finding_limits.hpp"

#include "source/rules/macros.hpp"
#include "source/source_file.hpp"
#include "source/text.hpp"

namespace extkit {

Finding too_many_findings(Location location) {
    Finding finding = make_finding(macro_rule("limit-exceeded"), std::move(location),
                                   "after " + counted(most_findings, "finding") + ", the rest are left out");
    finding.help = "mend the others, and check again";
    return finding;
}

}  // namespace extkit
