#pragma once

// The bytes to change so that a block comes or goes, and the lines around it look as if a person had done it.

#include <cstddef>

#include "document/blocks/snippet.hpp"

namespace extkit::edit {

/// A block is named by the index of its opener, which must have a partner. Replacements are UTF-8.
class Splicer {
public:
    explicit Splicer(const SyntaxTree& file) : file_(file), bytes_(file.text), style_(file) {}

    [[nodiscard]] Edit inside(std::size_t block, const Snippet& text) const;
    [[nodiscard]] Edit before(std::size_t block, const Snippet& text) const;
    [[nodiscard]] Edit after(std::size_t block, const Snippet& text) const;
    /// At the end of the top level, which is the first `count` tokens.
    [[nodiscard]] Edit at_end(std::size_t count, const Snippet& text) const;
    [[nodiscard]] Edit replacement(std::size_t block, const Snippet& text) const;
    [[nodiscard]] Edit removal(std::size_t block) const;

private:
    [[nodiscard]] std::size_t end_of_line(std::size_t offset) const;
    [[nodiscard]] bool ends_line(std::size_t token) const;
    [[nodiscard]] std::size_t last_line_starter(std::size_t first, std::size_t end) const;
    [[nodiscard]] std::string indent_of(std::size_t block) const;
    [[nodiscard]] std::string new_line(std::string_view indent) const;
    [[nodiscard]] Edit line_at(std::size_t offset, std::string_view indent, const Snippet& text) const;
    [[nodiscard]] Edit line_above(std::size_t offset, std::string_view indent, const Snippet& text) const;

    const SyntaxTree& file_;
    std::string_view bytes_;
    FileStyle style_;
};

}  // namespace extkit::edit
