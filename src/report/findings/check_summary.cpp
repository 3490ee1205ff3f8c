#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "extkit/report/check.hpp"
#include "report/output/terminal.hpp"

namespace extkit {
namespace {

bool is_likely_fatal(const Finding& finding) {
    return finding.effect == Effect::fatal && finding.severity != Severity::note;
}

/// A line for each rule, the most frequent first, with the place of its first finding.
std::string tally(const CheckResult& result, bool fatal) {
    std::map<std::string_view, std::vector<const Finding*>> by_rule;
    for (const Finding& finding : result.findings) {
        if (is_likely_fatal(finding) == fatal) by_rule[finding.rule].push_back(&finding);
    }
    std::vector<std::pair<std::string_view, std::vector<const Finding*>>> rows(by_rule.begin(), by_rule.end());
    std::ranges::stable_sort(rows, std::greater<>(), [](const auto& row) { return row.second.size(); });
    std::string text;
    for (const auto& [rule, findings] : rows) {
        const Location& first = findings.front()->location;
        text += fmt::format("{:>7}  {:<22}  {}{}{}\n", findings.size(), printable(rule),
                            findings.size() > 1 ? "first at " : "", printable(first.file),
                            first.line > 0 ? fmt::format(":{}", first.line) : "");
    }
    return text;
}

}  // namespace

std::string summary(const CheckResult& result, bool colour) {
    std::array<std::size_t, 3> counts{};
    for (const Finding& finding : result.findings) ++counts[static_cast<std::size_t>(finding.severity)];
    const auto fatal = static_cast<std::size_t>(std::ranges::count_if(result.findings, is_likely_fatal));

    std::string text;
    if (fatal > 0)
        text += styled("Likely to crash the game, or to keep something from loading:", Style::red, colour) + "\n" +
                tally(result, true);
    if (fatal < result.findings.size())
        text += styled(fatal > 0 ? "Other findings:" : "Findings:", Style::bold, colour) + "\n" + tally(result, false);
    for (const Skipped& skipped : result.skipped)
        text += fmt::format("Not checked: {}, because {}.\n", printable(skipped.check), printable(skipped.why));

    std::string verdict = "Checked " + counted(result.files, "file") + ": ";
    if (result.findings.empty())
        return text + styled(verdict + "no findings.", result.skipped.empty() ? Style::green : Style::bold, colour) +
               "\n";
    verdict += fmt::format("{}, {}, {}", counted(counts[2], "error"), counted(counts[1], "warning"),
                           counted(counts[0], "note"));
    verdict += fatal > 0 ? fmt::format("; {} likely to crash the game.", fatal) : ".";
    return text + styled(verdict, fatal + counts[2] > 0 ? Style::red : Style::bold, colour) + "\n";
}

}  // namespace extkit
