#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace extkit {

/// The absolute path that a `file:` URI names, with any drive letter in upper case. Nothing for another scheme.
std::optional<std::string> path_of_uri(std::string_view uri);

/// A `file:` URI for an absolute path, and a relative reference for any other. `path` has `/` between its names.
std::string uri_of_path(std::string_view path);

/// `text` with `%XX` for each byte that is not plain.
std::string percent_encoded(std::string_view text, bool (*is_plain)(char));

}  // namespace extkit
