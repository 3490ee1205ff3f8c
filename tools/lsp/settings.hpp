#pragma once

#include <string>

#include "ide/session/settings.hpp"
#include "lsp/json.hpp"

namespace extkit::lsp {

/// Reads the editor's settings over those of the command line. A relative base starts at `folder`.
ide::Settings read_settings(const Json& section, const ReadOptions& given, const std::string& folder);

}  // namespace extkit::lsp
