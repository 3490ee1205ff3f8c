#pragma once

#include <string>
#include <string_view>

namespace extkit {

/// Text from Windows. Half a surrogate pair, which a name may hold and `std::filesystem` throws on, is replaced.
std::string utf8_of(std::wstring_view wide);

}  // namespace extkit
