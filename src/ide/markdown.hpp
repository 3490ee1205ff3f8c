#pragma once

// A mod's text must stay text in a hover: it may not become a link or fetch a picture.

#include <string>
#include <string_view>

namespace extkit::ide {

/// Words in which only backticks keep their meaning.
std::string plain_text(std::string_view text);

std::string inline_code(std::string_view bytes);

/// Cut to what a hover can show.
std::string code_block(std::string_view bytes, std::string_view language = "gem-ext");

}  // namespace extkit::ide
