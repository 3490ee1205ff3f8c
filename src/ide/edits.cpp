// Quick fixes and formatting.

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "extkit/document/format.hpp"
#include "ide/features.hpp"
#include "ide/session/encodings.hpp"

namespace extkit::ide {
namespace {

TextEdit text_edit(const View& view, std::size_t start, std::size_t end, std::string_view bytes) {
    return {view.positions.range(start, end), part_to_utf8(bytes, view.parsed->source.bytes())};
}

QuickFix quick_fix(const View& view, std::string title, const ShownFinding& finding, const std::vector<Edit>& edits) {
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(title[0] - ('a' - 'A'));
    std::vector<TextEdit> changes;
    changes.reserve(edits.size());
    for (const Edit& edit : edits)
        changes.push_back(text_edit(view, edit.offset, edit.offset + edit.length, edit.replacement));
    return {std::move(title), finding, std::move(changes)};
}

/// A comment of its own above the finding's line, indented as that is.
Edit ignore_comment(const View& view, const Finding& finding) {
    const std::string_view text = view.syntax().text;
    const std::uint32_t start = view.positions.line_start(finding.location.offset);
    const std::string_view indent = text.substr(start, text.find_first_not_of(" \t", start) - start);
    const bool has_crlf = text.find("\r\n") != std::string_view::npos;
    return {start, 0, fmt::format("{}; extkit: ignore {}{}", indent, finding.rule, has_crlf ? "\r\n" : "\n")};
}

bool can_be_ignored(const View& view, const Finding& finding) {
    // The line may start within an argument's value, which would take the comment in.
    const std::uint32_t start = view.positions.line_start(finding.location.offset);
    const std::uint32_t next = tokens_before(view.syntax(), start);
    return finding.severity != Severity::error && finding.location.line > 0 && finding.rule != "unused-ignore" &&
           finding.rule != "bad-settings" && (next == 0 || view.syntax().tokens[next - 1].end() <= start);
}

}  // namespace

std::vector<QuickFix> quick_fixes(View& view, Range range) {
    if (view.is_misread || view.is_packed) return {};
    std::vector<QuickFix> fixes;
    std::vector<QuickFix> ignores;
    for (const auto& each : view.mod.findings()) {
        const ShownFinding& shown = *each;
        const Finding& finding = shown.finding;
        if (finding.location.file != view.parsed->source.name() || shown.range.start.line < range.start.line ||
            shown.range.start.line > range.end.line)
            continue;
        if (finding.fix) {
            fixes.push_back(quick_fix(view, finding.fix->title, shown, finding.fix->edits));
            fixes.back().is_safe = finding.fix->safe;
        }
        if (can_be_ignored(view, finding))
            ignores.push_back(
                quick_fix(view, "Ignore " + code(finding.rule) + " here", shown, {ignore_comment(view, finding)}));
    }
    fixes.insert(fixes.end(), ignores.begin(), ignores.end());
    return fixes;
}

Formatting formatting(View& view) {
    if (view.is_misread) return {.refusal = "it is open in the wrong encoding"};
    if (view.is_packed) return {.refusal = "it lies in an archive"};
    const std::string_view before = view.parsed->source.bytes();
    const Formatted formatted = format_text(std::string(before));
    if (!formatted.ok()) {
        const Finding& error = *std::ranges::find(formatted.findings, Severity::error, &Finding::severity);
        return {.refusal = fmt::format("line {}: {}", std::max<std::uint32_t>(error.location.line, 1), error.message)};
    }
    const std::string_view after = formatted.bytes;
    if (after == before) return {};

    // Only the lines from the first change to the last are replaced, so that marks and folds elsewhere stay.
    const auto first_change = std::ranges::mismatch(before, after).in1 - before.begin();
    const std::size_t start = view.positions.line_start(first_change);
    std::size_t kept = 0;
    for (std::size_t same = 0; same < std::min(before.size(), after.size()) - start &&
                               before[before.size() - 1 - same] == after[after.size() - 1 - same];
         ++same) {
        if (before[before.size() - 1 - same] == '\n') kept = same;
    }
    return {{text_edit(view, start, before.size() - kept, after.substr(start, after.size() - kept - start))}};
}

}  // namespace extkit::ide
