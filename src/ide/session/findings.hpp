#pragma once

// Where the editor shows findings, and in which words.

#include <string>
#include <vector>

#include "ide/session/locator.hpp"
#include "ide/session/shown_finding.hpp"

namespace extkit::ide {

/// A finding in a base, which the mod has caused but cannot fix there, is shown at the nearest call or include in the
/// mod's own files.
ShownFindings show_findings(Session& session, const Mod& mod, std::vector<Finding> findings);

/// Advice that names the editor's settings in place of the options of the command line.
std::string with_settings_for_options(std::string advice);

}  // namespace extkit::ide
