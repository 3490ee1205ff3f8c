#pragma once

#include <vector>

#include "extkit/document/document.hpp"

namespace extkit {

/// The syntax errors of a document's root file, without errors in what it refers to. A tool must not rewrite a file
/// that has any, since it may have misread it.
std::vector<Finding> syntax_errors(const Document& document);

}  // namespace extkit
