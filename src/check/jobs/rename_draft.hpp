#pragma once

// A renaming between its planning, in rename.cpp, and its verification, in rename_verify.cpp.

#include <map>
#include <string>
#include <vector>

#include "check/driver/checker.hpp"
#include "extkit/check/rename.hpp"

namespace extkit {

struct RenameDraft {
    struct FileEdits {
        std::shared_ptr<const SourceFile> source;  ///< The bytes that the edits were worked out from.
        std::map<std::uint32_t, Edit> edits;
        std::string after;
    };

    std::vector<RenamedName> names;
    std::map<const File*, FileEdits> edited;
    std::map<const File*, std::string> moved;  ///< To this path of the index, in the letter case that it will have.
    std::vector<Finding> obstacles;

    Finding& refuse(Location location, std::string message, std::string help = {});
};

/// Reads the roots that reach an edited file as they would be, and refuses if anything changes but the renamed names.
void verify_rename(Checker& checker, RenameDraft& draft);

/// Turns a draft without obstacles into a plan. A moved file that cannot be read adds an obstacle.
RenamePlan finish_rename(const detail::Store& store, RenameDraft& draft);

}  // namespace extkit
