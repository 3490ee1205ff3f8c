#pragma once

// Changing files without ever leaving half of one.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

#include "extkit/source/finding.hpp"

namespace extkit {

/// `bytes` with the edits made. Nothing unless they are in rising order, do not overlap and lie within the bytes.
std::optional<std::string> apply_edits(std::string_view bytes, std::span<const Edit> edits);

/// Gives a file new contents, or makes it and the folders on the way. Whatever happens, the path holds all of the old
/// bytes or all of the new. Permissions stay, a link stays a link, and a read-only file is refused.
/// Returns why it failed, or nothing.
[[nodiscard]] std::string replace_file(std::string_view path, std::string_view bytes);

/// The part that each platform does its own way: writes the new file `spare`, and moves it over `target`. Fails with
/// `std::errc::file_exists` if that name is taken. It leaves no spare file of its own behind.
std::error_code write_and_swap(const std::string& target, const std::string& spare, std::string_view bytes);

}  // namespace extkit
