#pragma once

// The files of a mod that hide those of the layers beneath, and what is lost by that.

#include <string>
#include <string_view>
#include <vector>

#include "extkit/check/session.hpp"

namespace extkit {

struct LostName {
    std::string kind;  ///< A kind of name of the schema, or `macro`.
    std::string name;
};

/// A change that a patch of the game has made to a file, and that the mod's copy takes back.
struct UndoneChange {
    std::string path;       ///< A query. Empty if the file is of another format, or for its top level.
    std::string old_value;  ///< What the game had and the mod still has. Empty if the patch added the block.
    std::string new_value;  ///< Empty if the patch removed it.
};

struct Override {
    std::string path;  ///< Below `resource/`, in lower case.
    std::string file;  ///< As findings name them.
    std::string hides;
    bool identical = false;      ///< Byte for byte, apart from line ends and a byte order mark.
    std::vector<LostName> lost;  ///< What the hidden file declares or brings in, and nothing declares now.
    std::vector<UndoneChange> undone;
};

struct Overrides {
    std::vector<Override> overrides;  ///< Sorted by path.
    std::vector<Skipped> skipped;
};

/// For the files of the top layer at or below `path`. `old_base` is a game or a mod as it was before a patch; without
/// it nothing is `undone`. The session's own paths make no difference. It fails if a layer cannot be opened.
[[nodiscard]] Loaded<Overrides> find_overrides(CheckSession& session, std::string_view path,
                                               std::string_view old_base = {});

}  // namespace extkit
