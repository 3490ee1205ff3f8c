#pragma once

// Where the editor shows findings.

#include <map>
#include <string>
#include <vector>

#include "ide/session/locator.hpp"

namespace extkit::ide {

/// Valid until its mod is checked again.
struct ShownFinding {
    struct Related {
        FileRange place;
        std::string message;
    };

    const Finding* finding = nullptr;
    Range range;
    std::vector<Related> related;
};

struct ShownFindings {
    std::map<std::string, std::vector<ShownFinding>> by_uri;
    std::vector<const Finding*> without_place;  ///< Such as those about a damaged archive.
};

/// The findings of the mod's last check. One in a base, which the mod has caused but cannot fix there, is shown at
/// the nearest call or include in the mod's own files.
ShownFindings shown_findings(Session& session, const Mod& mod);

/// `at` is the finding's place or that of one of its notes.
ShownFinding show_finding(const Finding& finding, const Location& at, Locator& locator);

}  // namespace extkit::ide
