#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/json_writer.hpp"
#include "extkit/document/query.hpp"

namespace extkit {

/// A line a match: its path, its values and where it is written, and where those values are that are written elsewhere.
std::string matches_text(std::span<const QueryMatch> matches, std::size_t indent);

/// One object of `get`'s `matches`. `root` is the file that was read.
void write_match(JsonWriter& json, const QueryMatch& match, std::string_view root);

}  // namespace extkit
