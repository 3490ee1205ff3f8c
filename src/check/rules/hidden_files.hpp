#pragma once

// The files of a mod that others of the same mod hide, and that a check therefore skips.

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "extkit/check/check.hpp"
#include "files/layers.hpp"

namespace extkit {

class HiddenFiles {
public:
    /// Records the files that are hidden by `file`, which was found in a folder or an archive.
    void look_behind(const File& file);
    /// Looks for parts of a mod, such as `Resource` beside `resource`, of which only one is mounted.
    void look_in_home(const std::string& home);

    /// One finding for each pair of names that the game treats as the same.
    [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }
    /// Appends what was not checked, if anything.
    void add_skipped(std::vector<Skipped>& skipped) const;

private:
    void report_loser(const std::string& winner, const std::string& loser);
    void compare_folders(const File& file);

    std::vector<Finding> findings_;
    std::set<std::string> unchecked_;
    std::set<std::pair<const FileSystem*, std::string>> folders_;
    std::map<std::pair<const FileSystem*, std::string>, std::string> spellings_;  // For folders, by lower-case path.
};

}  // namespace extkit
