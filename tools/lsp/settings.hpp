#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "extkit/document/workspace.hpp"
#include "lsp/json.hpp"

namespace extkit::lsp {

/// What the editor says. It counts as the options of `extkit check` do, and so wins over a mod's `extkit.ext`.
struct Settings {
    ReadOptions read;
    std::vector<std::string> excludes;
    std::map<std::string, std::optional<Severity>> levels;
    std::vector<std::string> problems;  ///< What could not be understood, for the user.
};

/// Reads the editor's settings over those of the command line. A relative base starts at `folder`.
Settings read_settings(const Json& section, const ReadOptions& given, const std::string& folder);

}  // namespace extkit::lsp
