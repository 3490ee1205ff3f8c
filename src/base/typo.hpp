#pragma once

#include <string_view>

namespace extkit {

/// Whether `written` can hardly be anything but a misspelling of `name`: it differs in letter case, or by one letter
/// added, dropped, changed or swapped. Differences in short names, in digits or in a plural `s` do not count, since
/// real names differ in those ways. Use it where an unknown name is not a mistake in itself.
bool is_typo_of(std::string_view written, std::string_view name);

}  // namespace extkit
