#pragma once

// What a file needs, and what nothing needs. Both go by includes and by the names that the schema describes. They read
// through a session, whose paths make no difference, and follow its rules on threads.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/check/session.hpp"

namespace extkit {

struct NeededFile {
    std::string file;       ///< As findings name it.
    std::string needed_by;  ///< The first file that was found to name it.
};

struct MissingName {
    std::string kind;  ///< A kind of name of the schema, or `file` for an include.
    std::string name;
    Location location;
};

struct Dependencies {
    std::vector<NeededFile> files;  ///< Each once, after the file that needs it. The file itself is not among them.
    std::vector<MissingName> missing;
};

/// All that a root needs under any flag, through any number of steps. A file that lists names for the whole game, such
/// as the pathers, is needed, but what else it names is not. It fails if the file cannot be read.
[[nodiscard]] Loaded<Dependencies> find_dependencies(CheckSession& session, std::string_view path);

struct UnusedFile {
    std::string file;
    std::uint64_t bytes = 0;
};

struct UnusedFiles {
    std::vector<UnusedFile> unused;  ///< Sorted by path.
    std::vector<Skipped> skipped;    ///< The files that were passed over, and why.
};

/// The files at or below `path` that nothing reaches, among the kinds that the engine reads only when a file names
/// them.
[[nodiscard]] UnusedFiles find_unused(CheckSession& session, std::string_view path);

}  // namespace extkit
