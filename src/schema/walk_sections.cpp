#include <optional>

#include "diagnostics/finding_limits.hpp"
#include "document/reporting.hpp"
#include "schema/section_walk.hpp"
#include "schema/walk.hpp"

namespace extkit {

void Walk::reach_section(std::uint32_t block) {
    // The copy of a folded block lies after the root, and holds no section.
    if (options_.difference != nullptr || block > tree_.nodes.front().end) return;
    detail::ReaderState& state = detail::ReaderState::of(reader_);
    // Past the limit a mistake adds no diagnostic.
    if (state.diagnostics.size() >= most_findings) ++outside_looks_;
    if (options_.sections->reach(block, state.diagnostics.size() + outside_looks_, state.tracer))
        descents_before_section_ = descents_.size();
}

bool Walk::repeats_section(Node block) {
    if (levels_.size() > Section::depth + 1) return false;
    reach_section(block.id());
    const std::optional<std::uint32_t> section = Sections::left_out_at(tree_, block.id());
    if (!section) return false;
    Tracer& tracer = detail::ReaderState::of(reader_).tracer;
    for (const std::uint32_t symbol : options_.sections->repeat(*section, levels_.back().parent, tracer))
        note_meeting(symbol);
    return true;
}

}  // namespace extkit
