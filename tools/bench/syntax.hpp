#pragma once

#include <string>
#include <vector>

namespace extkit::bench {

/// The tree of each file of the mod and its bases, as JSON without blanks or comments: a block or a list is an array.
const std::vector<std::string>& json_texts();

}  // namespace extkit::bench
