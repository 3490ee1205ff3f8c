#include "c_api/findings.hpp"

#include <memory>
#include <utility>

#include "extkit/report/check.hpp"
#include "extkit/report/findings.hpp"

/// The views point into `result`.
struct extkit_findings {
    extkit::CheckResult result;
    std::vector<extkit_finding> views;
    std::vector<std::vector<extkit_note>> notes;
};

namespace extkit::c_api {
namespace {

static_assert(numbered(Severity::error, EXTKIT_SEVERITY_ERROR) && numbered(Effect::fatal, EXTKIT_EFFECT_FATAL));

extkit_finding view_of_finding(const Finding& finding) {
    return {.rule = finding.rule.c_str(),
            .message = finding.message.c_str(),
            .help = finding.help.c_str(),
            .file = finding.location.file.c_str(),
            .line = finding.location.line,
            .column = finding.location.column,
            .length = finding.location.length,
            .severity = static_cast<std::int32_t>(finding.severity),
            .effect = static_cast<std::int32_t>(finding.effect),
            .note_count = count_of(finding.notes)};
}

bool has_finding(const extkit_findings& findings, std::uint32_t index) {
    if (index < findings.views.size()) return true;
    return fail("there is no finding with that index");
}

}  // namespace

extkit_findings* new_findings(CheckResult result) {
    auto list = std::make_unique<extkit_findings>();
    list->result = std::move(result);
    for (const Finding& finding : list->result.findings) {
        list->views.push_back(view_of_finding(finding));
        std::vector<extkit_note>& notes = list->notes.emplace_back();
        for (const auto& [message, at] : finding.notes) {
            notes.push_back({message.c_str(), at.file.c_str(), at.line, at.column, at.length});
        }
    }
    return list.release();
}

extkit_findings* new_findings(std::vector<Finding> findings) {
    return new_findings(CheckResult{.findings = std::move(findings)});
}

bool accept_load(const std::vector<Finding>& findings, extkit_findings** wanted) {
    if (wanted != nullptr) *wanted = new_findings(findings);
    const auto error = std::ranges::find(findings, Severity::error, &Finding::severity);
    if (error == findings.end()) return true;
    std::string line = to_line(*error);
    if (line.ends_with('\n')) line.pop_back();
    return fail(line);
}

}  // namespace extkit::c_api

using namespace extkit::c_api;

uint32_t extkit_findings_count(const extkit_findings* findings) {
    return findings == nullptr ? 0 : count_of(findings->views);
}

int32_t extkit_findings_ok(const extkit_findings* findings) {
    return findings != nullptr && !extkit::has_errors(findings->result.findings);
}

const extkit_finding* extkit_findings_at(const extkit_findings* findings, uint32_t index) {
    return findings != nullptr && has_finding(*findings, index) ? &findings->views[index] : nullptr;
}

const extkit_note* extkit_findings_note(const extkit_findings* findings, uint32_t index, uint32_t note) {
    if (findings == nullptr || !has_finding(*findings, index)) return nullptr;
    if (note >= findings->notes[index].size()) return fail("there is no note with that index");
    return &findings->notes[index][note];
}

uint32_t extkit_findings_text(const extkit_findings* findings, uint32_t index, char* buffer, uint32_t capacity) {
    return guarded_text(findings, buffer, capacity,
                        [&] { return has_finding(*findings, index) ? to_text(findings->result.findings[index]) : ""; });
}

uint32_t extkit_findings_json(const extkit_findings* findings, char* buffer, uint32_t capacity) {
    return guarded_text(findings, buffer, capacity, [&] { return to_json(findings->result); });
}

void extkit_findings_free(extkit_findings* findings) {
    delete findings;
}
