#pragma once

#include <set>
#include <string>
#include <tuple>

#include "expand/tree.hpp"
#include "syntax/mistake.hpp"

namespace extkit {

/// A stretch of the text of a frame.
struct FrameRange {
    std::uint32_t frame = 0;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
};

/// Adds findings to a tree. A mistake in a macro or an included file is told once, however often it is read.
class FindingLog {
public:
    explicit FindingLog(detail::Tree& tree) : tree_(tree) {}

    /// Null if this has been told already. Valid until the next finding is added.
    Finding* add(const Rule& rule, FrameRange range, std::string message);
    void add(const Mistake& mistake, std::uint32_t frame);
    void add_unfilled_placeholder(FrameRange placeholder);

    /// Offers to replace the range, if it stands in a file just as it is read.
    void offer_fix(Finding& finding, FrameRange range, std::string replacement, bool safe) const;

    /// Whether a mistake in this file may have hidden a bracket.
    [[nodiscard]] bool hides_brackets(const ParsedFile* file) const { return hiding_.contains(file); }
    [[nodiscard]] const std::set<const ParsedFile*>& files_that_hide_brackets() const { return hiding_; }
    void note_hidden_brackets(FrameRange range);

private:
    [[nodiscard]] detail::Provenance place(FrameRange range) const {
        return tree_.place(range.frame, range.offset, range.length);
    }

    detail::Tree& tree_;
    std::set<std::tuple<const ParsedFile*, std::uint32_t, const Rule*>> told_;
    std::set<const ParsedFile*> hiding_;
};

}  // namespace extkit
