#include "report/findings/check_summary.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnostics/finding_marks.hpp"
#include "extkit/report/check.hpp"
#include "report/output/terminal.hpp"

namespace extkit {
namespace {

bool is_likely_fatal(const Finding& finding) {
    return finding.effect == Effect::fatal && finding.severity != Severity::note;
}

/// A line for each rule, the most frequent first, with the place of its first finding.
std::string tally(const std::vector<const Finding*>& all, bool fatal) {
    std::map<std::string_view, std::vector<const Finding*>> by_rule;
    for (const Finding* finding : all) {
        if (is_likely_fatal(*finding) == fatal) by_rule[finding->rule].push_back(finding);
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

std::vector<const Finding*> findings_of(const CheckResult& result, bool with_those_awaiting_base) {
    std::vector<const Finding*> findings;
    for (const Finding& finding : result.findings) {
        if (with_those_awaiting_base || !awaits_base(finding)) findings.push_back(&finding);
    }
    return findings;
}

std::string tallies(const std::vector<const Finding*>& findings, bool colour) {
    const std::string fatal = tally(findings, true);
    const std::string others = tally(findings, false);
    std::string text;
    if (!fatal.empty())
        text +=
            styled("Likely to crash the game, or to keep something from loading:", Style::red, colour) + "\n" + fatal;
    if (!others.empty())
        text += styled(fatal.empty() ? "Findings:" : "Other findings:", Style::bold, colour) + "\n" + others;
    return text;
}

/// The first few checks, and the most frequent reason.
std::string skipped_line(const std::vector<Skipped>& skipped) {
    constexpr std::size_t most_named = 4;
    if (skipped.empty()) return {};
    std::map<std::string_view, std::size_t> reasons;
    for (const Skipped& each : skipped) ++reasons[each.why];
    const std::string_view reason =
        std::ranges::max_element(reasons, {}, [](const auto& row) { return row.second; })->first;
    std::string names;
    std::size_t named = 0;
    for (const Skipped& each : skipped) {
        if (each.why == reason && named < most_named) names += (named++ == 0 ? "" : ", ") + printable(each.check);
    }
    const std::size_t others = skipped.size() - named;
    return fmt::format("Not checked: {}, because {}.{}\n", names, printable(reason),
                       others > 0 ? fmt::format(" --all lists {} more.", others) : "");
}

std::string base_line(std::size_t count, const std::string& install) {
    const std::string advice = install.empty() ? "name the game's folder with --base"
                                               : "add --base auto to use the one at " + printable(install);
    return fmt::format("{} not in this mod, and may come from the game; {}.\n",
                       count == 1 ? "1 file or name is" : fmt::format("{} files and names are", count), advice);
}

std::string verdict_line(const CheckResult& result, bool colour) {
    std::array<std::size_t, 3> counts{};
    for (const Finding& finding : result.findings) ++counts[static_cast<std::size_t>(finding.severity)];
    const auto fatal = static_cast<std::size_t>(std::ranges::count_if(result.findings, is_likely_fatal));
    std::string verdict = "Checked " + counted(result.files, "file") + ": ";
    if (result.findings.empty())
        return styled(verdict + "no findings.", result.skipped.empty() ? Style::green : Style::bold, colour) + "\n";
    verdict += fmt::format("{}, {}, {}", counted(counts[2], "error"), counted(counts[1], "warning"),
                           counted(counts[0], "note"));
    verdict += fatal > 0 ? fmt::format("; {} likely to crash the game.", fatal) : ".";
    return styled(verdict, fatal + counts[2] > 0 ? Style::red : Style::bold, colour) + "\n";
}

}  // namespace

std::vector<const Finding*> first_findings_of_each_rule(const CheckResult& result) {
    constexpr std::size_t few_in_all = 20;
    constexpr std::size_t few_of_a_rule = 3;
    std::vector<const Finding*> findings = findings_of(result, false);
    if (findings.size() <= few_in_all) return findings;
    // Each severity has its own share, so that notes cannot crowd out an error of the same rule.
    std::map<std::pair<std::string_view, Severity>, std::size_t> seen;
    std::vector<const Finding*> first;
    for (const Finding* finding : findings) {
        if (++seen[{finding->rule, finding->severity}] <= few_of_a_rule) first.push_back(finding);
    }
    return first;
}

bool awaits_base(const CheckResult& result) {
    return std::ranges::any_of(result.findings, [](const Finding& finding) { return awaits_base(finding); });
}

std::string brief_summary(const CheckResult& result, const Brevity& brevity, bool colour) {
    const std::vector<const Finding*> findings = findings_of(result, false);
    std::string text = tallies(findings, colour);
    if (brevity.shown < findings.size()) {
        text += fmt::format("Shown above: {} of {}, the first of each rule. --all shows every one.\n", brevity.shown,
                            counted(findings.size(), "finding"));
    }
    text += skipped_line(result.skipped);
    if (const std::size_t awaiting = result.findings.size() - findings.size(); awaiting > 0)
        text += base_line(awaiting, brevity.install);
    return text + verdict_line(result, colour);
}

std::string summary(const CheckResult& result, bool colour) {
    std::string text = tallies(findings_of(result, true), colour);
    for (const Skipped& skipped : result.skipped)
        text += fmt::format("Not checked: {}, because {}.\n", printable(skipped.check), printable(skipped.why));
    return text + verdict_line(result, colour);
}

}  // namespace extkit
