#include "expand/diagnostic_log.hpp"

#include "base/text.hpp"
#include "diagnostics/finding_limits.hpp"
#include "diagnostics/rules/values.hpp"
#include "expand/advice.hpp"

namespace extkit {

bool DiagnosticLog::is_first(const Rule& rule, const detail::Provenance& place) {
    ++attempts_;
    if (tree_.diagnostics.size() < most_findings) return raised_.emplace(place.file, place.offset, &rule).second;
    if (tree_.diagnostics.size() == most_findings) tree_.diagnostics.push_back(too_many_findings(place.range()));
    return false;
}

Diagnostic* DiagnosticLog::add(const Rule& rule, FrameRange range, Message message) {
    if (!is_first(rule, tree_.place(range))) return nullptr;
    return &tree_.diagnostics.emplace_back(tracer_.diagnostic(rule, range, std::move(message)));
}

void DiagnosticLog::add(const Mistake& mistake, std::uint32_t frame) {
    const FrameRange range{frame, mistake.offset, mistake.length};
    if (mistake.hides_brackets) note_hidden_brackets(range);
    if (mistake.continues_earlier) return;
    Diagnostic* diagnostic = add(*mistake.rule, range, mistake.message);
    if (diagnostic == nullptr) return;
    diagnostic->help = mistake.help;
    if (!mistake.fix) return;
    Fix fix = *mistake.fix;
    for (Edit& edit : fix.edits) {
        const detail::Provenance target = tree_.place(frame, edit.offset, edit.length);
        if (!target.exact || target.file != tree_.place(range).file) return;
        edit.offset = target.offset;
    }
    diagnostic->fix = std::move(fix);
}

void DiagnosticLog::add_unfilled_placeholder(FrameRange placeholder) {
    const detail::Provenance written = tree_.place(placeholder);
    const detail::Frame& owner = tree_.frames[written.owner];
    const detail::Provenance blamed = owner.kind == detail::Frame::Kind::root ? written : tree_.call_place(owner);
    if (is_first(value_rule("unfilled-placeholder"), blamed))
        tree_.diagnostics.push_back(unfilled_placeholder(tree_, tracer_, placeholder, Severity::error));
}

void DiagnosticLog::offer_fix(Diagnostic& diagnostic, FrameRange range, std::string replacement, bool safe) const {
    const detail::Provenance target = tree_.place(range);
    if (!target.exact) return;
    std::string title = replacement.empty() ? "remove it" : "write " + code(replacement);
    diagnostic.fix = Fix{std::move(title), {{target.offset, target.length, std::move(replacement)}}, safe};
}

void DiagnosticLog::note_hidden_brackets(FrameRange range) {
    ++attempts_;
    hiding_.insert(tree_.place(range).file);
}

}  // namespace extkit
