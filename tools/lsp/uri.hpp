#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace extkit::lsp {

/// The absolute path that a `file:` URI names, with any drive letter in upper case. Nothing for another scheme.
std::optional<std::string> path_of_uri(std::string_view uri);

/// `path` is absolute, with `/` between its names.
std::string uri_of_path(std::string_view path);

}  // namespace extkit::lsp
