#include "check/driver/finding_merger.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <iterator>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "check/context.hpp"
#include "check/driver/levels.hpp"
#include "diagnostics/finding_marks.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/rules/project.hpp"
#include "diagnostics/rules/syntax.hpp"
#include "diagnostics/rules/values.hpp"

namespace extkit {
namespace {

/// The rules over a file's text report the cause. These rules see only its consequences nearby.
constexpr std::array textual_causes = {syntax_rule("split-name").name, macro_rule("malformed-directive").name};
constexpr std::array textual_effects = {value_rule("value-count").name, entity_rule("unknown-item").name,
                                        value_rule("unknown-key").name, entity_rule("unknown-entity-type").name,
                                        syntax_rule("stray-parenthesis").name};

/// Finds the diagnostic that another one is a consequence of.
class Causes {
public:
    explicit Causes(const std::vector<const Diagnostic*>& causes) {
        for (const Diagnostic* cause : causes) {
            const FileRange& range = cause->explains ? *cause->explains : cause->place;
            files_.set(range.file->name_hash() % files_.size());
            (cause->explains ? explaining_ : textual_).emplace(Start{range.name(), range.offset}, cause);
        }
        // A macro that passes a broken value on repeats the mistake within the range of the first.
        for (auto cause = explaining_.begin(); cause != explaining_.end();) {
            const std::optional<FileRange>& outer = cause++->second->explains;
            while (cause != explaining_.end() && outer && outer->contains(cause->second->place))
                cause = explaining_.erase(cause);
        }
    }

    [[nodiscard]] bool explain(std::string_view rule, const FileRange& place, const Trace& trace) const {
        if (const Diagnostic* cause = cause_at(place))
            return cause->rule != rule || cause->place.offset != place.offset;
        for (const TraceStep* step = trace.get(); step != nullptr; step = step->outer.get()) {
            if (cause_at(step->place) != nullptr) return true;
        }
        return may_have_cause(place) && std::ranges::count(textual_effects, rule) > 0 && is_near_textual_cause(place);
    }

private:
    using Start = std::pair<std::string_view, std::uint32_t>;

    [[nodiscard]] bool may_have_cause(const FileRange& place) const {
        return files_[place.file->name_hash() % files_.size()];
    }

    [[nodiscard]] const Diagnostic* cause_at(const FileRange& place) const {
        if (!may_have_cause(place)) return nullptr;
        const auto after = explaining_.upper_bound({place.name(), place.offset});
        if (after == explaining_.begin()) return nullptr;
        const Diagnostic* cause = std::prev(after)->second;
        return cause->explains && cause->explains->contains(place) ? cause : nullptr;
    }

    [[nodiscard]] bool is_near_textual_cause(const FileRange& place) const {
        // In a file of one line, only what is near can be the same mistake.
        constexpr std::uint32_t reach = 60;
        const auto end = textual_.upper_bound({place.name(), place.offset + reach});
        const auto first = textual_.lower_bound({place.name(), place.offset - std::min(place.offset, reach)});
        return std::any_of(first, end, [&](const auto& cause) { return cause.second->place.line() == place.line(); });
    }

    std::bitset<4096> files_;  ///< By the hash of a name: whether such a file has any.
    std::map<Start, const Diagnostic*> explaining_;
    std::map<Start, const Diagnostic*> textual_;
};

}  // namespace

bool precedes(const Finding& a, const Finding& b) {
    if (const int order = a.location.file.compare(b.location.file); order != 0) return order < 0;
    return std::tie(a.location.line, a.location.column, a.rule, a.message) <
           std::tie(b.location.line, b.location.column, b.rule, b.message);
}

void FindingMerger::add_ignores(const std::vector<Ignore>& ignores, bool report_unused) {
    // A rule that is off does not run, so nothing shows whether its ignores are needed.
    for (const Ignore& ignore : ignores)
        ignores_[ignore.location.file].push_back({&ignore, !report_unused || !level_of(ignore.rule, Severity::note)});
}

std::optional<Severity> FindingMerger::level_of(std::string_view rule, Severity raised) const {
    const auto level = options_.levels.empty() ? options_.levels.end() : options_.levels.find(std::string(rule));
    return level != options_.levels.end() ? level->second : raised;
}

/// `line` is a function, since most files have no ignores and need no table of lines.
bool FindingMerger::is_ignored_at(std::string_view rule, const std::string& file, const auto& line) {
    const auto uses = ignores_.find(file);
    if (uses == ignores_.end()) return false;
    const std::uint32_t number = line();
    bool ignored = false;
    for (IgnoreUse& use : uses->second) {
        if (use.ignore->covers(rule, number)) ignored = use.settled = true;
    }
    return ignored;
}

bool FindingMerger::is_ignored(const Sighting& sighting) {
    if (ignores_.empty()) return false;
    const Diagnostic& diagnostic = *sighting.diagnostic;
    bool ignored = false;
    const auto look_at = [&](const FileRange& place) {
        ignored = is_ignored_at(diagnostic.rule, place.name(), [&] { return place.line(); }) || ignored;
    };
    look_at(*sighting.place);
    // An ignore comment at a call also covers the macro's body, which the modder may not own.
    for (const RelatedPlace& note : diagnostic.notes) look_at(note.place);
    for (const TraceStep* step = sighting.trace->get(); step != nullptr; step = step->outer.get()) look_at(step->place);
    return ignored;
}

void FindingMerger::add(const Sighting& sighting, const Circumstances& circumstances) {
    const Diagnostic& diagnostic = *sighting.diagnostic;
    const auto& [flag, cause, comes_from_bases, is_unloaded, root] = circumstances;
    // A mod does not fail for what the game never reads, or for a clash between the mods beneath it.
    const Severity most = is_unloaded || comes_from_bases ? Severity::warning : Severity::error;
    const std::optional<Severity> severity = level_of(diagnostic.rule, std::min(diagnostic.severity, most));
    if (!severity) return;
    if (diagnostic.explains) causes_.push_back(&diagnostic);
    if (is_ignored(sighting)) return;

    const auto key_of = [](const Sighting& each, const FileRange* its_cause) {
        return its_cause != nullptr ? DiagnosticKey(*its_cause, each.diagnostic->message)
                                    : DiagnosticKey(*each.diagnostic, *each.place);
    };
    const DiagnosticKey key = key_of(sighting, cause);
    const auto [position, is_new] = positions_.find_or_add(
        DiagnosticKey::Hash()(key), merged_.size(),
        [&](std::uint32_t known) { return key_of(merged_[known].shown, merged_[known].cause) == key; });
    if (is_new) {
        merged_.push_back({sighting, cause, root, flag, *severity, comes_from_bases, is_unloaded});
        if (std::ranges::count(textual_causes, diagnostic.rule) > 0) causes_.push_back(&diagnostic);
        return;
    }
    Merged& merged = merged_[position];
    if (cause == nullptr || std::exchange(merged.last_root, root) != root) ++merged.roots;
    if (flag.empty()) merged.flag = {};
    // It is shown through a root that the game loads, and in its worst form.
    const bool is_worse = *severity > merged.severity || diagnostic.effect > merged.shown.diagnostic->effect;
    if (!is_unloaded && *severity >= merged.severity && (is_worse || merged.is_unloaded)) merged.shown = sighting;
    merged.is_unloaded = merged.is_unloaded && is_unloaded;
    merged.severity = std::max(merged.severity, *severity);
}

void FindingMerger::add(const Finding& finding) {
    const std::optional<Severity> severity = level_of(finding.rule, finding.severity);
    if (!severity || is_ignored_at(finding.rule, finding.location.file, [&] { return finding.location.line; })) return;
    worded_.emplace_back(finding).severity = *severity;
}

void FindingMerger::add_unused_ignores() {
    std::vector<Finding> unused;
    for (const auto& [file, uses] : ignores_) {
        for (const auto& [ignore, settled] : uses) {
            if (settled) continue;
            const bool is_known = find_rule(ignore->rule) != nullptr || has_own_rules(options_);
            Finding& finding = unused.emplace_back(
                make_finding(project_rule("unused-ignore"), ignore->location,
                             ignore->rule.empty() ? "this comment names no rule to ignore"
                             : is_known ? fmt::format("there is no {} finding here to ignore", code(ignore->rule))
                                        : fmt::format("there is no rule {}", code(ignore->rule))));
            if (const std::string_view meant = is_known ? "" : nearest_rule(ignore->rule); !meant.empty())
                finding.help = fmt::format("did you mean {}?", code(meant));
        }
    }
    for (const Finding& finding : unused) add(finding);
}

void FindingMerger::drop_consequences() {
    if (causes_.empty()) return;
    const Causes causes(causes_);
    std::erase_if(merged_, [&](const Merged& merged) {
        return causes.explain(merged.shown.diagnostic->rule, *merged.shown.place, *merged.shown.trace);
    });
}

void FindingMerger::Group::add(Merged& merged) {
    const auto precedes_in_group = [](const Merged* a, const Merged* b) {
        if (a->is_unloaded != b->is_unloaded) return b->is_unloaded;
        const FileRange& first = *a->shown.place;
        const FileRange& second = *b->shown.place;
        const int order = first.file == second.file ? 0 : first.name().compare(second.name());
        return order != 0 ? order < 0 : first.offset < second.offset;
    };
    severity = std::max(severity, merged.severity);
    std::size_t position = std::min(count++, firsts.size());
    for (; position > 0 && precedes_in_group(&merged, firsts[position - 1]); --position) {
        if (position < firsts.size()) firsts[position] = firsts[position - 1];
    }
    if (position < firsts.size()) firsts[position] = &merged;
}

/// A wrong name is reported once, at the first place that has it and that the game loads.
void FindingMerger::merge_groups() {
    PositionTable positions;
    const Diagnostic* last = nullptr;
    std::uint32_t group = no_group;
    for (Merged& merged : merged_) {
        const Diagnostic& diagnostic = *merged.shown.diagnostic;
        if (diagnostic.group.empty()) continue;
        if (std::exchange(last, &diagnostic) != &diagnostic) {
            group = positions
                        .find_or_add(hash_of(diagnostic.group), groups_.size(),
                                     [&](std::uint32_t known) {
                                         const Diagnostic& other = *groups_[known].firsts.front()->shown.diagnostic;
                                         return &other == &diagnostic ||
                                                (other.group == diagnostic.group && other.rule == diagnostic.rule);
                                     })
                        .first;
        }
        if (group == groups_.size()) groups_.emplace_back();
        merged.group = group;
        groups_[group].add(merged);
    }
    for (Group& each : groups_) {
        each.firsts.front()->severity = each.severity;
        for (std::size_t i = 1; i < std::min(each.count, each.firsts.size()); ++i)
            each.other_places[i - 1] = each.firsts[i]->shown.place;
    }
    std::vector<Merged> kept;
    std::ranges::copy_if(merged_, std::back_inserter(kept), [&](const Merged& merged) {
        return merged.group == no_group || groups_[merged.group].firsts.front() == &merged;
    });
    merged_ = std::move(kept);
}

Finding FindingMerger::word(const Merged& merged) const {
    const Group group = merged.group != no_group ? groups_[merged.group] : Group{.count = 1};
    Finding finding = to_finding(*merged.shown.diagnostic, *merged.shown.place, *merged.shown.trace);
    finding.severity = merged.severity;
    finding.roots = merged.roots;
    finding.places = group.count;
    if (!merged.flag.empty()) finding.message += fmt::format(" when {} is on", code(merged.flag));
    if (merged.comes_from_bases) finding.message += "; this comes from combining the bases";
    if (merged.is_unloaded) {
        finding.effect = Effect::silent;
        finding.message += ", in a file that nothing loads";
    }
    if (finding.places > 1) finding.message += fmt::format(" (in {} places)", finding.places);
    for (std::size_t i = 0; i < std::min(group.count - 1, most_shown); ++i)
        finding.notes.push_back({std::string(other_place_note), group.other_places[i]->location()});
    return finding;
}

std::vector<Finding> FindingMerger::finish() {
    add_unused_ignores();
    drop_consequences();
    if (!options_.each_place) merge_groups();

    constexpr std::size_t batch = 16;
    std::vector<Finding> findings(merged_.size());
    for_each_parallel((findings.size() + batch - 1) / batch, options_.threads, [&](std::size_t number) {
        for (std::size_t i = number * batch; i < std::min(findings.size(), (number + 1) * batch); ++i) {
            findings[i] = word(merged_[i]);
        }
    });
    std::ranges::sort(worded_, precedes);
    const auto same = [](const Finding& a, const Finding& b) { return !precedes(a, b); };
    std::move(worded_.begin(), std::unique(worded_.begin(), worded_.end(), same), std::back_inserter(findings));

    // Findings are large, so their addresses are sorted and each is moved once.
    std::vector<Finding*> order;
    order.reserve(findings.size());
    for (Finding& finding : findings) order.push_back(&finding);
    std::ranges::stable_sort(order, [](const Finding* a, const Finding* b) { return precedes(*a, *b); });
    std::vector<Finding> sorted;
    sorted.reserve(order.size());
    for (Finding* finding : order) sorted.push_back(std::move(*finding));
    return sorted;
}

}  // namespace extkit
