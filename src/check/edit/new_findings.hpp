#pragma once

#include <span>
#include <string>
#include <vector>

#include "extkit/check/check.hpp"

namespace extkit::edit {

struct TextChange {
    std::string path;  ///< As `Workspace::read` takes it.
    std::string before;
    std::string after;
};

/// The errors and warnings that a check gives with the new texts and not with the old. It covers the files and their
/// roots, and with `whole_mod` the top layer too. It stages both texts in `scratch`.
std::vector<Finding> new_findings(Workspace scratch, std::span<const TextChange> changes, CheckOptions options,
                                  bool whole_mod);

}  // namespace extkit::edit
