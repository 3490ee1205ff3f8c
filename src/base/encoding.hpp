#pragma once

// The game never transcodes, so files stay bytes inside extkit and become UTF-8 only on the way out.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace extkit {

inline constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// How many bytes come before the first that is not ASCII.
std::size_t ascii_length(std::string_view bytes);

bool is_utf8(std::string_view bytes);

/// `bytes` if they are UTF-8, else the same read as Windows-1251, which any bytes can be.
std::string to_utf8(std::string_view bytes);

/// Nothing if the text has a character that Windows-1251 lacks.
std::optional<std::string> to_windows1251(std::string_view utf8);

/// Text in the encoding of the whole of `file`, in which plain ASCII counts as UTF-8. Nothing if that cannot hold it.
std::optional<std::string> encode_like(std::string_view file, std::string_view utf8);

/// "UTF-16" or "UTF-32" if a file starts like one, with or without a mark; else empty.
std::string_view wide_encoding_of(std::string_view bytes);

/// Takes the first character off valid, non-empty UTF-8.
char32_t take_code_point(std::string_view& utf8);
void append_utf8(std::string& text, char32_t code_point);
std::size_t count_code_points(std::string_view utf8);
std::string_view first_code_points(std::string_view utf8, std::size_t count);

}  // namespace extkit
