#include "diagnostics/diagnostic.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"

namespace extkit {
namespace {

std::string describe_step(const TraceStep& step) {
    switch (step.kind) {
        case TraceStep::Kind::macro: return concat({"in the macro ", code(step.name), ", called here"});
        case TraceStep::Kind::include: return concat({"in ", code(step.name), ", included here"});
        case TraceStep::Kind::argument: return concat({"the argument is used here, in ", code(step.name)});
        default: return "in the folder's `.presets`, which this item gets";
    }
}

bool same_fix(const std::optional<Fix>& a, const std::optional<Fix>& b) {
    if (!a || !b) return !a && !b;
    const auto parts = [](const Edit& edit) { return std::tie(edit.offset, edit.length, edit.replacement); };
    return a->title == b->title && a->safe == b->safe && std::ranges::equal(a->edits, b->edits, {}, parts, parts);
}

}  // namespace

FileRange FileRange::whole_file(std::string name) {
    return {std::make_shared<const SourceFile>(std::move(name), ""), 0, no_length};
}

Location FileRange::location() const {
    return length == no_length ? Location{.file = name()} : file->locate(offset, length);
}

bool FileRange::contains(const FileRange& other) const {
    return other.offset >= offset && other.offset - offset < length && other.name() == name();
}

void append_trace(std::vector<Note>& notes, const Trace& trace) {
    constexpr std::size_t innermost = 8;
    constexpr std::size_t outermost = 3;
    std::vector<const TraceStep*> calls;
    for (const TraceStep* step = trace.get(); step != nullptr; step = step->outer.get()) {
        if (step->kind == TraceStep::Kind::argument) {
            notes.push_back({describe_step(*step), step->place.location()});
        } else {
            calls.push_back(step);
        }
    }
    for (std::size_t i = 0; i < calls.size(); ++i) {
        notes.push_back({describe_step(*calls[i]), calls[i]->place.location()});
        if (i == innermost && calls.size() > innermost + outermost + 1) {
            notes.back().message =
                fmt::format("in {} more calls and includes, from here on", calls.size() - innermost - outermost);
            i = calls.size() - outermost - 1;
        }
    }
}

Diagnostic::Diagnostic(const Rule& raised, FileRange at, Message text)
    : rule(raised.name),
      rule_help(raised.help),
      severity(raised.severity),
      effect(raised.effect),
      place(std::move(at)),
      message(std::move(text)) {}

bool says_the_same(const Diagnostic& a, const Diagnostic& b) {
    const auto parts = [](const Diagnostic& each) {
        return std::tie(each.place, each.rule, each.severity, each.effect, each.message, each.help, each.message_suffix,
                        each.help_suffix, each.notes, each.suggestion.inputs, each.explains, each.group);
    };
    return parts(a) == parts(b) && same_fix(a.fix, b.fix);
}

Finding to_finding(const Diagnostic& diagnostic, const FileRange& place, const Trace& trace) {
    Finding finding{.rule = std::string(diagnostic.rule),
                    .severity = diagnostic.severity,
                    .effect = diagnostic.effect,
                    .message = diagnostic.message.text(),
                    .location = place.location(),
                    .help = diagnostic.help.empty() ? std::string(diagnostic.rule_help) : diagnostic.help.text(),
                    .fix = diagnostic.fix};
    for (const RelatedPlace& note : diagnostic.notes)
        finding.notes.push_back({note.message.text(), note.place.location()});
    if (diagnostic.suggestion.apply) diagnostic.suggestion.apply(finding, place);
    append_trace(finding.notes, trace);
    finding.message += diagnostic.message_suffix;
    finding.help += diagnostic.help_suffix;
    return finding;
}

}  // namespace extkit
