#pragma once

// Reading blocks into typed values, with located findings. The built-in loaders use this, and so can an engine's own.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/document/document.hpp"

namespace extkit {

struct Diagnostic;

namespace detail {
struct ReaderState;
}

/// The value that a loader could read, and all findings, those of the document first.
template <typename Model>
struct Loaded {
    Model value;
    std::vector<Finding> findings;

    /// Whether no finding is an error. Only then is `value` fit for a runtime.
    [[nodiscard]] bool ok() const { return !has_errors(findings); }
};

/// Collects findings about one document. Use one reader on one thread at a time.
///
/// It reports nothing about a value or block that already has a reading error, so that one mistake gives one finding.
class Reader {
public:
    /// Adds to a finding that was just reported. Valid until the reader is moved or its findings are taken.
    class Report {
    public:
        /// Replaces the rule's line of help.
        Report& help(std::string text);
        /// Points at a related place.
        Report& note(Node at, std::string message);
        /// Asks "did you mean" and offers the fix, if one of `names` is close to the word, string or key reported.
        Report& suggest(std::span<const std::string_view> names);
        Report& suggest(std::span<const std::string> names);
        /// Narrows it to some bytes of the `text()` of the string reported. A later `suggest` is for that part.
        Report& within(std::size_t offset, std::size_t length);
        /// Overrides the rule's severity.
        Report& severity(Severity level);

    private:
        friend struct detail::ReaderState;
        Report() = default;
        [[nodiscard]] Diagnostic* diagnostic() const;
        template <typename Name>
        Report& suggest_any(std::span<const Name> names);

        Reader* reader_ = nullptr;
        std::size_t index_ = 0;
        Node at_;
        std::string part_;
    };

    explicit Reader(Document document);
    Reader(const Reader& other);
    Reader(Reader&& other) noexcept;
    Reader& operator=(const Reader& other);
    Reader& operator=(Reader&& other) noexcept;
    ~Reader();

    [[nodiscard]] const Document& document() const { return document_; }

    Report report(const Rule& rule, Node at, std::string message);

    /// Each gives the value, or reports why it is not of that kind and gives nothing. An empty node gives nothing and
    /// no finding: `count` reports missing values.
    std::optional<double> number(Node value);  ///< A finite number.
    std::optional<std::int64_t> integer(Node value);
    std::optional<std::string> name(Node value);  ///< A word or a string.

    /// Whether `block` has from `least` to `most` values. If not, reports it and shows `shape`, such as `{Size w h}`.
    bool count(Node block, std::size_t least, std::size_t most, std::string_view shape,
               Severity severity = Severity::error);

    /// Reports that the key of `block` is none of `known`.
    Report unknown_key(Node block, std::span<const std::string_view> known, Severity severity = Severity::error);

    /// Whether reading has reported an error in this value, or in something directly in this block.
    [[nodiscard]] static bool has_error(Node node);
    /// Another name for `has_error`.
    [[nodiscard]] static bool spoilt(Node node) { return has_error(node); }

    /// What was reported here, without the findings of the document.
    [[nodiscard]] const std::vector<Finding>& findings() const;

    /// Pairs a model with the findings of the document and of this reader, which is left empty.
    template <typename Model>
    [[nodiscard]] Loaded<Model> finish(Model value) {
        return {std::move(value), take_all()};
    }

private:
    friend struct detail::ReaderState;
    std::vector<Finding> take_all();

    Document document_;
    std::unique_ptr<detail::ReaderState> state_;
};

}  // namespace extkit
