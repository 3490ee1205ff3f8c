#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "extkit/document/workspace.hpp"

namespace extkit::ide {

/// What the editor says. It counts as the options of `extkit check` do, and so wins over a mod's `extkit.ext`.
struct Settings {
    ReadOptions read;
    std::vector<std::string> excludes;
    std::map<std::string, std::optional<Severity>> levels;
    std::vector<std::string> problems;  ///< What could not be understood, for the user.

    /// Each takes the user's words, and adds to `problems` if they are wrong.
    void set_game(const std::string& name);
    void set_level(const std::string& rule, const std::string& word);
};

}  // namespace extkit::ide
