#include "expand/diagnostic_log.hpp"

#include "base/text.hpp"
#include "diagnostics/finding_limits.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/rules/values.hpp"
#include "expand/advice.hpp"

namespace extkit {
namespace {

bool has_room(detail::Tree& tree, const detail::Provenance& place) {
    if (tree.findings.size() < most_findings) return true;
    if (tree.findings.back().rule != macro_rule("limit-exceeded").name)
        tree.findings.push_back(too_many_findings(place.location()));
    return false;
}

}  // namespace

Finding* FindingLog::add(const Rule& rule, FrameRange range, std::string message) {
    const detail::Provenance written = place(range);
    if (!has_room(tree_, written) || !told_.emplace(written.file, written.offset, &rule).second) return nullptr;
    Finding& finding = tree_.findings.emplace_back(make_finding(rule, written.location(), std::move(message)));
    finding.notes = tree_.trace(range.frame, range.offset, range.length);
    return &finding;
}

void FindingLog::add(const Mistake& mistake, std::uint32_t frame) {
    const FrameRange range{frame, mistake.offset, mistake.length};
    if (mistake.hides_brackets) note_hidden_brackets(range);
    if (mistake.continues_earlier) return;
    Finding* finding = add(*mistake.rule, range, mistake.message);
    if (finding == nullptr) return;
    if (!mistake.help.empty()) finding->help = mistake.help;
    if (!mistake.fix) return;

    Fix fix = *mistake.fix;
    for (Edit& edit : fix.edits) {
        const detail::Provenance target = place({frame, edit.offset, edit.length});
        if (!target.exact || target.file != place(range).file) return;
        edit.offset = target.offset;
    }
    finding->fix = std::move(fix);
}

void FindingLog::add_unfilled_placeholder(FrameRange placeholder) {
    const detail::Provenance written = place(placeholder);
    const detail::Frame& owner = tree_.frames[written.owner];
    const detail::Provenance blamed = owner.kind == detail::Frame::Kind::root ? written : tree_.call_place(owner);
    if (!has_room(tree_, blamed)) return;
    if (told_.emplace(blamed.file, blamed.offset, &value_rule("unfilled-placeholder")).second) {
        tree_.findings.push_back(unfilled_placeholder(tree_, placeholder, Severity::error));
    }
}

void FindingLog::offer_fix(Finding& finding, FrameRange range, std::string replacement, bool safe) const {
    const detail::Provenance target = place(range);
    if (!target.exact) return;
    std::string title = replacement.empty() ? "remove it" : "write " + code(replacement);
    finding.fix = Fix{std::move(title), {{target.offset, target.length, std::move(replacement)}}, safe};
}

void FindingLog::note_hidden_brackets(FrameRange range) {
    hiding_.insert(place(range).file);
}

}  // namespace extkit
