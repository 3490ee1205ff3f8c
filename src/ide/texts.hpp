#pragma once

#include <string>

#include "ide/names.hpp"

namespace extkit::ide {

/// What the player reads for a name: the text that it is the key of, or that is named after it. Empty if none is.
std::string text_for(NameIndex& index, const GameName& name);

}  // namespace extkit::ide
