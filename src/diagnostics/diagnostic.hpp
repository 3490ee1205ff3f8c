#pragma once

// What a rule raises. Most diagnostics are duplicates or are filtered out, so lines, columns, excerpts, sentences and
// suggestions are left to `to_finding`, which runs once for each that is reported.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/message.hpp"
#include "diagnostics/source_file.hpp"
#include "extkit/source/finding.hpp"

namespace extkit {

/// Some bytes of a file. It keeps the file's text alive, but not its tokens.
struct FileRange {
    static constexpr std::uint32_t no_length = static_cast<std::uint32_t>(-1);

    std::shared_ptr<const SourceFile> file;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;  ///< `no_length` if the whole file is meant.

    /// A whole file, or a folder, of which only the name is known.
    [[nodiscard]] static FileRange whole_file(std::string name);

    /// The first line of such a file.
    [[nodiscard]] static FileRange start_of(std::string name) { return {whole_file(std::move(name)).file}; }

    [[nodiscard]] const std::string& name() const { return file->name(); }
    /// From 1, or 0 for a whole file.
    [[nodiscard]] std::uint32_t line() const { return length == no_length ? 0 : file->line_of(offset); }
    [[nodiscard]] Location location() const;
    /// Whether `other` starts within this range.
    [[nodiscard]] bool contains(const FileRange& other) const;

    friend bool operator==(const FileRange&, const FileRange&) = default;
};

/// One step of the chain of macro calls and includes that led to a place. Chains share their outer steps.
struct TraceStep {
    enum class Kind : std::uint8_t { macro, include, presets, argument };

    Kind kind = Kind::macro;
    std::string name;  ///< The name of the macro, or the included path.
    FileRange place;   ///< The call; for an argument, the placeholder that it filled.
    std::shared_ptr<const TraceStep> outer;
};

using Trace = std::shared_ptr<const TraceStep>;

/// Appends a note for each step, innermost first. The middle of a long chain is left out.
void append_trace(std::vector<Note>& notes, const Trace& trace);

struct RelatedPlace {
    Message message;
    FileRange place;

    friend bool operator==(const RelatedPlace&, const RelatedPlace&) = default;
};

/// A search for what was meant, which is put off until the finding is formatted. It may replace the help, and add notes
/// and a fix that is not safe.
struct Suggestion {
    std::string inputs;  ///< Two suggestions with equal inputs must say the same.
    std::function<void(Finding&, const FileRange& place)> apply;
};

struct Diagnostic {
    /// With the rule's own severity and effect.
    Diagnostic(const Rule& raised, FileRange at, Message text);

    std::string_view rule;
    std::string_view rule_help;
    Severity severity;
    Effect effect;
    FileRange place;
    Message message;
    Message help;                     ///< Empty for `rule_help`.
    std::string_view message_suffix;  ///< A literal that follows the message.
    std::string_view help_suffix;     ///< A literal that follows the help, whichever that turns out to be.
    std::vector<RelatedPlace> notes;
    std::optional<Fix> fix;
    Suggestion suggestion;
    /// Whatever else is raised within this range, or through a call in it, is a consequence and is not reported.
    std::optional<FileRange> explains;
    /// If set, the diagnostics of this rule that have the same are about one wrong name, and give one finding.
    std::string group;
    Trace trace;
};

/// Whether both give the same finding, apart from their traces.
bool says_the_same(const Diagnostic& a, const Diagnostic& b);

/// Formats a diagnostic, as met at `place` and through `trace`.
Finding to_finding(const Diagnostic& diagnostic, const FileRange& place, const Trace& trace);

inline Finding to_finding(const Diagnostic& diagnostic) {
    return to_finding(diagnostic, diagnostic.place, diagnostic.trace);
}

}  // namespace extkit
