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
    void add_base(std::string path);
};

/// A folder that is open in the editor, with the settings that hold in it.
struct OpenFolder {
    std::string path;
    Settings settings;
};

/// Why a folder or a file cannot be a game or a mod to build on. Empty if it can.
std::string why_no_base(const std::string& path);

}  // namespace extkit::ide
