#pragma once

#include <string>
#include <vector>

namespace extkit {

/// The result of restoring a snapshot. A plain value.
struct Restored {
    std::string error;                 ///< Why it was refused; empty if it was not.
    std::vector<std::string> changes;  ///< What was dropped or added because the file has been edited.

    [[nodiscard]] bool ok() const { return error.empty(); }
};

}  // namespace extkit
