#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "extkit/check/check.hpp"
#include "report/output/terminal.hpp"

namespace extkit {

/// A line for each of the first few, which starts with `heading`.
inline std::string skipped_lines(std::span<const Skipped> skipped, std::string_view heading) {
    constexpr std::size_t most_shown = 10;
    std::string text;
    for (const Skipped& each : skipped.first(std::min(skipped.size(), most_shown)))
        text += printable(concat({heading, ": ", each.check, ", because ", each.why, "."})) + "\n";
    if (skipped.size() > most_shown)
        text +=
            concat({heading, ": ", std::to_string(skipped.size() - most_shown), " more, which --format json lists.\n"});
    return text;
}

inline JsonWriter& write_skipped(JsonWriter& json, std::span<const Skipped> skipped) {
    json.key("skipped").begin_array();
    for (const Skipped& each : skipped)
        json.begin_object().field("check", each.check).field("why", each.why).end_object();
    return json.end_array();
}

}  // namespace extkit
