#pragma once

// The trees that one `extkit check` covers, each with its own layers and settings.

#include <cstddef>
#include <string>
#include <vector>

#include "cli/console.hpp"
#include "extkit/check/session.hpp"

namespace extkit::cli {

struct CheckSettings {
    std::vector<std::string> paths;
    ReadOptions read;
    std::string format;
    std::string fail_on = "error";
    std::vector<std::string> excludes;
    std::vector<std::string> schemas;
    std::vector<std::string> levels;
    std::string baseline;
    std::string write_baseline;
    unsigned threads = 0;
    bool all = false;
    bool no_baseline = false;
    bool no_cache = false;
    bool fix = false;
    bool diff = false;
    bool watch = false;
};

struct PlannedFixes {
    std::vector<ChangedFile> files;
    std::vector<std::size_t> counts;  ///< How many fixes go into each file.
    CheckResult result;               ///< What is left once they are written.
};

class CheckedTrees {
public:
    /// False, after saying why, if a path or a setting cannot be used.
    bool open(const CheckSettings& settings, Console& console);

    /// Checks what has changed.
    CheckResult run();
    /// Works out the safe fixes, and writes nothing.
    PlannedFixes plan_fixes();

    void reload(const std::string& path);

    /// The baseline that the command line or the first `extkit.ext` names, if any.
    [[nodiscard]] const std::string& baseline() const { return baseline_; }
    /// The files and folders whose changes matter.
    [[nodiscard]] const std::vector<std::string>& watched() const { return watched_; }

private:
    bool add_tree(std::vector<std::string> paths, const CheckSettings& settings, Console& console);

    std::vector<CheckSession> sessions_;
    std::string baseline_;
    std::vector<std::string> watched_;
};

}  // namespace extkit::cli
