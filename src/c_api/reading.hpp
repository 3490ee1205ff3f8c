#pragma once

#include <optional>
#include <string>

#include "c_api/keeper.hpp"
#include "extkit/check/session.hpp"
#include "extkit/document/workspace.hpp"
#include "extkit/extkit.h"

struct extkit_workspace {
    extkit::Workspace value;
    unsigned threads = 0;
    std::string path;                           ///< As it was opened. Empty for files in memory.
    std::optional<extkit::CheckSession> index;  ///< Made for the first question, and dropped when a file changes.
    extkit::c_api::Keeper answer;               ///< Of the last question to the index.
};

struct extkit_document {
    extkit::Document value;
};
