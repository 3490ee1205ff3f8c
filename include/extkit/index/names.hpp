#pragma once

// Where the names of a mod and its bases are declared and used. `CheckSession` finds them. These are plain values that
// own their text.

#include <string>
#include <vector>

#include "extkit/source/finding.hpp"

namespace extkit {

struct NameUse {
    Location location;  ///< A name that came from a macro argument points at the argument.
    bool exact = true;  ///< False if the name is pasted together, and only a piece of it stands there.
};

struct NamePlaces {
    std::string kind;  ///< As the schema calls it, such as `entity` or `trigger`.
    std::string name;  ///< In lower case, unless case matters for that kind.
    /// Sorted by file and place. A file that declares the name by being called so is given by its first line.
    std::vector<Location> declarations;
    std::vector<NameUse> uses;
};

}  // namespace extkit
