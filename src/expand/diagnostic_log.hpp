#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <tuple>

#include "expand/tracer.hpp"
#include "expand/tree.hpp"
#include "syntax/mistake.hpp"

namespace extkit {

/// Adds diagnostics to a tree. A mistake in a macro or an included file is added once, however often it is read.
class DiagnosticLog {
public:
    explicit DiagnosticLog(detail::Tree& tree) : tree_(tree), tracer_(tree) {}

    [[nodiscard]] const detail::Tree& tree() const { return tree_; }

    /// How often something was wrong, whether that added a diagnostic or not.
    [[nodiscard]] std::size_t attempts() const { return attempts_; }

    /// Null if the rule has been raised there already. Valid until the next diagnostic is added.
    Diagnostic* add(const Rule& rule, FrameRange range, Message message);
    void add(const Mistake& mistake, std::uint32_t frame);
    void add_unfilled_placeholder(FrameRange placeholder);

    /// Offers to replace the range, if it stands in a file just as it is read.
    void offer_fix(Diagnostic& diagnostic, FrameRange range, std::string replacement, bool safe) const;

    /// Whether a mistake in this file may have hidden a bracket.
    [[nodiscard]] bool hides_brackets(const ParsedFile* file) const { return hiding_.contains(file); }
    [[nodiscard]] const std::set<const ParsedFile*>& files_that_hide_brackets() const { return hiding_; }
    void note_hidden_brackets(FrameRange range);

private:
    [[nodiscard]] bool is_first(const Rule& rule, const detail::Provenance& place);

    detail::Tree& tree_;
    Tracer tracer_;
    std::set<std::tuple<const ParsedFile*, std::uint32_t, const Rule*>> raised_;
    std::set<const ParsedFile*> hiding_;
    std::size_t attempts_ = 0;
};

}  // namespace extkit
