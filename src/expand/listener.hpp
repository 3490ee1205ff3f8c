#pragma once

// What the expander reports as it goes. It does not check any of it; the rules of `check` do.

#include <cstdint>
#include <span>
#include <string_view>

#include "expand/diagnostic_log.hpp"
#include "expand/paste.hpp"

namespace extkit {

/// A macro call or an include whose arguments are about to be pasted.
struct Call {
    const detail::Frame& frame;   ///< Its caller and name are set.
    const ParsedFile* body_file;  ///< Where the macro's body, or the included text, was written.
    std::size_t depth;            ///< How many texts are being read, the root among them.
    std::uint32_t source;         ///< The frame whose text holds `text`.
    std::string_view text;
    std::span<const Argument> arguments;  ///< Those of this pass, sorted by name.
    std::span<const Match> matches;
    bool is_only_pass;  ///< False where one argument is pasted after the other, in a pass each.

    /// The quoted name or path in the caller's text.
    [[nodiscard]] FrameRange callee() const { return {frame.caller, frame.name_offset, frame.name_length}; }
};

/// A root may be read twice, to recover from a lost brace. Each reading has a log of its own.
class ExpansionListener {
public:
    virtual ~ExpansionListener() = default;

    /// The list at token `list` of `frame` has been read as a call or an include with named arguments.
    virtual void on_arguments(DiagnosticLog& log, const SyntaxTree& syntax, std::uint32_t frame,
                              std::uint32_t list) = 0;
    /// For each pass over a text that gets arguments. For one that gets none it is called once.
    virtual void on_call(DiagnosticLog& log, const Call& call) = 0;
    /// Whether it passes over mistakes within the last call, because of one that it has reported.
    [[nodiscard]] virtual bool overlooks_mistakes() const = 0;
    /// Whether blocks with this key are known to take exactly one value, which settles what `{key 7,5}` means.
    [[nodiscard]] virtual bool takes_one_value(std::string_view key) const = 0;
};

}  // namespace extkit
