#pragma once

// Building a document in code.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/document/literal.hpp"
#include "extkit/load/reader.hpp"

namespace extkit {

/// Collects blocks in order. No call fails: `text` reports what was wrong. Use a writer on one thread at a time. One
/// that was moved from can only be assigned to or destroyed.
///
///     Writer writer;
///     writer.open("Chassis", {"foot"}).block("Injured", {0.5}).close();
class Writer {
public:
    Writer();
    Writer(Writer&& other) noexcept;
    Writer& operator=(Writer&& other) noexcept;
    ~Writer();

    /// Starts a block that holds all up to its `close`. A key that is no word gets quotes; an empty one is left out.
    Writer& open(std::string_view key, const std::vector<Literal>& values = {});
    Writer& close();
    /// A block with nothing but values.
    Writer& block(std::string_view key, const std::vector<Literal>& values = {});
    /// One more value of the open block, or of the top level.
    Writer& value(const Literal& value);
    /// A comment on lines of its own.
    Writer& comment(std::string_view text);
    /// Text in the language: whole blocks, includes, macro calls and definitions.
    Writer& paste(std::string_view text);
    /// Makes `text` fail with this message, for a value of the caller's that has no written form.
    Writer& fail(std::string message);

    /// The document in UTF-8 with `\n`, as `extkit fmt` would leave it. Empty if a finding is an error: a value cannot
    /// be written, pasted text is broken, or `open` and `close` do not pair up.
    [[nodiscard]] Loaded<std::string> text() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace extkit
