#pragma once

// `set --insert` and `set --remove`, as a session over the files of the command line.

#include <optional>
#include <string>
#include <vector>

#include "extkit/check/edit_session.hpp"

namespace extkit::cli {

struct BlockRequest {
    std::optional<std::string> text;
    bool removes = false;  ///< With `text`, the blocks are replaced.
    bool before = false;
    bool after = false;

    [[nodiscard]] bool is_given() const { return text || removes; }
};

/// Edits each block once, however many of the files have it. The empty query stands for the top level.
EditPlan plan_blocks(const Workspace& workspace, const std::vector<std::string>& paths, const std::string& query,
                     const BlockRequest& request, EditOptions options);

}  // namespace extkit::cli
