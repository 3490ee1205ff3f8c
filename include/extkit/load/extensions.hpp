#pragma once

#include <string>
#include <vector>

#include "extkit/document/workspace.hpp"

namespace extkit {

/// The files that a unit or a template names in `{extension "x"}`, in order, as paths that `Workspace::read` takes.
/// The game reads each as a root of its own, and loaders do not follow them. A file that no layer has is left out;
/// `check` reports it. Safe to call from several threads.
[[nodiscard]] std::vector<std::string> find_extensions(const Workspace& workspace, const Document& document);

}  // namespace extkit
