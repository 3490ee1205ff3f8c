#pragma once

#include <string_view>

namespace extkit {

/// Whether `written` can hardly be anything but a misspelling of `name`: it differs in letter case, or by one letter
/// added, dropped, changed or swapped. Short names, digits and a plural `s` tell real names apart, and do not count.
/// Use it where an unknown name is no mistake in itself.
bool is_typo_of(std::string_view written, std::string_view name);

}  // namespace extkit
