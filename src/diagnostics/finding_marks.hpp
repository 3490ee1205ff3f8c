#pragma once

// Wording that marks a kind of finding, for the code that writes it and the code that looks for it.

#include <algorithm>
#include <string_view>

#include "extkit/source/finding.hpp"

namespace extkit {

/// Ends the help of a finding about something that a layer beneath may supply.
inline constexpr std::string_view base_advice = "; if it comes from the game or another mod, name that with --base";

/// The note at each further place of a finding that stands for several.
inline constexpr std::string_view other_place_note = "also here";

/// Whether the finding only says that something is absent from a mod whose base was not named.
inline bool awaits_base(const Finding& finding) {
    return finding.severity == Severity::note && finding.help.ends_with(base_advice);
}

inline bool has_other_places(const Finding& finding) {
    return std::ranges::any_of(finding.notes, [](const Note& note) { return note.message == other_place_note; });
}

}  // namespace extkit
