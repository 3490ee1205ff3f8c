#pragma once

// The encoding of a file, and whether the editor's next save would harm its text.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ide/session/buffer.hpp"
#include "ide/session/shown_finding.hpp"

namespace extkit::ide {

enum class Encoding : std::uint8_t { ascii, utf8, utf8_with_mark, windows1251, wide };

Encoding encoding_of(std::string_view bytes);

/// A part of `whole` as UTF-8. The whole decides, since a few letters of Windows-1251 can be valid UTF-8 too.
std::string part_to_utf8(std::string_view part, std::string_view whole);

/// Whether `text` seems to be the bytes of `saved`, read in another encoding than theirs.
bool looks_misread(std::string_view text, std::string_view saved);

/// What is wrong with the encoding of an open file, if anything. The checker cannot see this, as it gets the text.
std::optional<ShownFinding> encoding_finding(const Buffer& buffer);

}  // namespace extkit::ide
