#include "expand/tracer.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace extkit {

Trace Tracer::trace(std::uint32_t frame) {
    using FrameKind = detail::Frame::Kind;
    const std::size_t first_new = traces_.size();
    Trace outer;
    for (; tree_->frames[frame].kind != FrameKind::root; frame = tree_->frames[frame].caller) {
        const auto [position, is_new] = positions_.find_or_add(
            mix(0, frame), traces_.size(), [&](std::uint32_t known) { return traces_[known].frame == frame; });
        if (!is_new) {
            outer = traces_[position].trace;
            break;
        }
        traces_.push_back({frame, nullptr});
    }
    for (std::size_t position = traces_.size(); position-- > first_new;) {
        const detail::Frame& called = tree_->frames[traces_[position].frame];
        const TraceStep::Kind kind = called.kind == FrameKind::macro     ? TraceStep::Kind::macro
                                     : called.kind == FrameKind::include ? TraceStep::Kind::include
                                                                         : TraceStep::Kind::presets;
        outer = traces_[position].trace = std::make_shared<const TraceStep>(
            TraceStep{kind, std::string(tree_->name_of(called)), tree_->call_place(called).range(), std::move(outer)});
    }
    return outer;
}

Trace Tracer::trace(FrameRange range, const detail::Provenance& written) {
    Trace outer = trace(written.owner);
    if (!written.from_argument) return outer;
    const auto [frame, placeholder] = tree_->filled_placeholder(range);
    return std::make_shared<const TraceStep>(TraceStep{TraceStep::Kind::argument,
                                                       std::string(tree_->name_of(tree_->frames[frame])),
                                                       placeholder.range(), std::move(outer)});
}

Diagnostic Tracer::diagnostic(const Rule& rule, FrameRange range, Message message) {
    Diagnostic raised(rule, tree_->place(range).range(), std::move(message));
    raised.trace = trace(range);
    return raised;
}

}  // namespace extkit
