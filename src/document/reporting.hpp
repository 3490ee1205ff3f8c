#pragma once

// The side of `Reader` that extkit's own loaders and rules use, whose diagnostics stay unformatted.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "diagnostics/diagnostic.hpp"
#include "expand/tracer.hpp"
#include "extkit/load/reader.hpp"

namespace extkit {

struct detail::ReaderState {
    explicit ReaderState(const Tree& tree) : tracer(tree) {}

    static ReaderState& of(const Reader& reader) { return *reader.state_; }
    static Reader::Report raise(Reader& reader, const Rule& rule, Node at, Message message);
    /// Null if the report was dropped.
    static Diagnostic* diagnostic(const Reader::Report& report) { return report.diagnostic(); }

    Tracer tracer;
    std::vector<Diagnostic> diagnostics;
    std::vector<Finding> findings;  ///< The first of `diagnostics`, as far as `Reader::findings` has formatted them.
    /// If set, a block that it knows raises no `unknown-key`.
    std::function<bool(Node block)> knows_key;
    std::size_t known_keys = 0;  ///< How often that happened.
};

/// `Reader::report` with a message that is formatted later.
inline Reader::Report raise(Reader& reader, const Rule& rule, Node at, Message message) {
    return detail::ReaderState::raise(reader, rule, at, std::move(message));
}

/// For what `Report` cannot set. Null if the report was dropped, and valid until the next is raised.
inline Diagnostic* diagnostic_of(const Reader::Report& report) {
    return detail::ReaderState::diagnostic(report);
}

/// What has been raised on a reader, without the diagnostics of its document.
inline std::vector<Diagnostic>& diagnostics_of(const Reader& reader) {
    return detail::ReaderState::of(reader).diagnostics;
}

/// How many problems the reader has met. If this is unchanged after a block, the block was read completely.
inline std::size_t problem_count(const Reader& reader) {
    return diagnostics_of(reader).size() + detail::ReaderState::of(reader).known_keys;
}

inline std::size_t error_count(const Reader& reader) {
    return static_cast<std::size_t>(std::ranges::count(diagnostics_of(reader), Severity::error, &Diagnostic::severity));
}

/// Where a node was written. A block is marked up to the end of its key.
FileRange range_of(Node node);

/// The fix that gives a word or a string another text. It can be asked for after the document has gone.
class Renaming {
public:
    /// There is no fix unless the file of `reported` holds just the old text.
    Renaming(Node name, const FileRange& reported);

    [[nodiscard]] std::optional<Fix> to(std::string_view text) const;

private:
    FileRange place_;  ///< Without a file if there is no fix.
    bool is_string_ = false;
    bool has_quotes_ = false;
};

}  // namespace extkit
