#pragma once

#include <span>
#include <string>

#include "extkit/document/edit.hpp"

namespace extkit {

/// The changes as a unified diff to read, in UTF-8 whatever the files' encoding. Empty if there are none.
[[nodiscard]] std::string to_diff(std::span<const ChangedFile> files);

}  // namespace extkit
