#pragma once

// What keeps the game from loading a mod, or some of its files.

#include <string>
#include <vector>

#include "check/rules/topics.hpp"

namespace extkit {

/// The keys of `mod.info`.
Topic mod_info_topic();

/// The findings about the names and places of the files in a folder that the user has named.
std::vector<Finding> check_mod_folder(const CheckRun& run, const std::string& path);

}  // namespace extkit
