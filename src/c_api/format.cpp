#include "extkit/document/format.hpp"

#include "c_api/findings.hpp"

using namespace extkit::c_api;

static_assert(numbered(extkit::BracketStyle::angle, EXTKIT_BRACKETS_ANGLE));

int32_t extkit_format(const char* bytes, uint32_t length, int32_t brackets, extkit_findings** findings, char* buffer,
                      uint32_t capacity) {
    clear_findings(findings);
    const auto format = [&] {
        if (!is_enum(brackets, EXTKIT_BRACKETS_ANGLE, "style of brackets")) return -1;
        const extkit::Formatted formatted = extkit::format_text(
            take_bytes(bytes, length), "<text>", {.brackets = static_cast<extkit::BracketStyle>(brackets)});
        if (!accept_load(formatted.findings, findings)) return -1;
        return static_cast<int32_t>(give_text(formatted.bytes, buffer, capacity));
    };
    const int32_t result = guarded(format, -1);
    if (result < 0) give_text("", buffer, capacity);
    return result;
}
