#pragma once

#include <string>
#include <string_view>

namespace extkit {

/// Text from Windows. Half a surrogate pair, which a name may hold and `std::filesystem` throws on, is replaced.
std::string utf8_of(std::wstring_view wide);

/// `GetLastError` in our own words, since the system's are in the user's code page and language.
std::string last_windows_error();

/// A path for the system's calls. Mods nest deeply, and only the `\\?\` form may be longer than 260 characters.
std::wstring long_form(const std::string& path);

}  // namespace extkit
