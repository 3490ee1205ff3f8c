#pragma once

#include <string>
#include <vector>

#include "ide/session/settings.hpp"
#include "lsp/json.hpp"

namespace extkit::lsp {

/// A folder that is open in the editor.
struct NamedFolder {
    std::string path;
    std::string name;
};

/// The path of a `file:` URI; empty for any other.
std::string path_in(const Json& uri);

/// Reads the editor's settings over those of the command line, as they hold in `folder`. That is one of `folders`, or
/// empty for what lies outside them.
ide::Settings read_settings(const Json& shared, const ReadOptions& given, const std::vector<NamedFolder>& folders,
                            const std::string& folder);

}  // namespace extkit::lsp
