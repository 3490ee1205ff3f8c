#include "check/driver/finding_merger.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "check/driver/levels.hpp"
#include "diagnostics/rules/project.hpp"

namespace extkit {

namespace {

/// The rules over a file's own text name causes that the rules over documents see only the effects of.
void drop_consequences(std::vector<Finding>& findings) {
    constexpr std::array<std::string_view, 2> causes = {"split-name", "malformed-directive"};
    constexpr std::array<std::string_view, 5> effects = {"value-count", "unknown-item", "unknown-key",
                                                         "unknown-entity-type", "stray-parenthesis"};
    // In a file of one line, only what is near can be the same mistake.
    constexpr std::uint32_t reach = 60;
    std::set<std::tuple<std::string, std::uint32_t, std::uint32_t>> places;
    for (const Finding& finding : findings) {
        if (std::ranges::count(causes, finding.rule) > 0)
            places.emplace(finding.location.file, finding.location.line, finding.location.column);
    }
    std::erase_if(findings, [&](const Finding& finding) {
        if (places.empty() || std::ranges::count(effects, finding.rule) == 0) return false;
        const Location& at = finding.location;
        const auto cause = places.lower_bound({at.file, at.line, at.column - std::min(at.column, reach)});
        return cause != places.end() && *cause <= std::tuple(at.file, at.line, at.column + reach);
    });
}

}  // namespace

bool precedes(const Finding& a, const Finding& b) {
    if (const int order = a.location.file.compare(b.location.file); order != 0) return order < 0;
    return std::tie(a.location.line, a.location.column, a.rule, a.message) <
           std::tie(b.location.line, b.location.column, b.rule, b.message);
}

void FindingMerger::add_ignores(const std::vector<Ignore>& ignores, bool report_unused) {
    for (const Ignore& ignore : ignores) ignores_[ignore.location.file].push_back({&ignore, !report_unused});
}

bool FindingMerger::is_ignored_at(std::string_view rule, const Location& location) {
    const auto file = ignores_.find(location.file);
    if (file == ignores_.end()) return false;
    bool ignored = false;
    for (IgnoreUse& use : file->second) {
        if (use.ignore->covers(rule, location.line)) ignored = use.settled = true;
    }
    return ignored;
}

void FindingMerger::add(const Finding& finding, std::string_view flag, const Location* cause) {
    if (!ignores_.empty()) {
        // A comment at a call serves for a macro that the modder does not own.
        bool ignored = is_ignored_at(finding.rule, finding.location);
        for (const Note& note : finding.notes) ignored = is_ignored_at(finding.rule, note.location) || ignored;
        if (ignored) return;
    }
    const auto level = options_.levels.find(finding.rule);
    if (level != options_.levels.end() && !level->second) return;

    const FindingKey key =
        cause != nullptr ? FindingKey{cause->offset, cause->file, {}, finding.message} : key_of(finding);
    const auto [entry, is_new] = told_.try_emplace(key, merged_.size());
    if (is_new) merged_.push_back({&finding, flag, finding.severity, finding.roots});
    Merged& merged = merged_[entry->second];
    if (!is_new && merged.finding->location.offset == finding.location.offset) ++merged.roots;
    if (flag.empty()) merged.flag = {};
    merged.severity = level != options_.levels.end() ? *level->second : std::max(merged.severity, finding.severity);
}

std::vector<Finding> FindingMerger::unused_ignores() const {
    std::vector<Finding> unused;
    for (const auto& [file, uses] : ignores_) {
        for (const auto& [ignore, settled] : uses) {
            if (settled) continue;
            const bool is_known = find_rule(ignore->rule) != nullptr || !options_.rules.empty();
            Finding& finding = unused.emplace_back(
                make_finding(project_rule("unused-ignore"), ignore->location,
                             ignore->rule.empty() ? "this comment names no rule to ignore"
                             : is_known ? fmt::format("there is no {} finding here to ignore", code(ignore->rule))
                                        : fmt::format("there is no rule {}", code(ignore->rule))));
            if (const std::string_view meant = nearest_rule(ignore->rule); !is_known && !meant.empty())
                finding.help = fmt::format("did you mean {}?", code(meant));
        }
    }
    return unused;
}

std::vector<Finding> FindingMerger::finish() {
    const std::vector<Finding> unused = unused_ignores();
    for (const Finding& finding : unused) add(finding);
    std::ranges::sort(merged_, [](const Merged& a, const Merged& b) { return precedes(*a.finding, *b.finding); });

    constexpr std::size_t batch = 256;
    std::vector<Finding> findings(merged_.size());
    for_each_parallel((findings.size() + batch - 1) / batch, options_.threads, [&](std::size_t number) {
        for (std::size_t i = number * batch; i < std::min(findings.size(), (number + 1) * batch); ++i) {
            const Merged& merged = merged_[i];
            Finding& finding = findings[i] = *merged.finding;
            finding.severity = merged.severity;
            finding.roots = merged.roots;
            if (!merged.flag.empty()) finding.message += fmt::format(" when {} is on", code(merged.flag));
        }
    });
    drop_consequences(findings);
    return findings;
}

}  // namespace extkit
