#include "expand/tracer.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace extkit {

Trace Tracer::trace(std::uint32_t frame) {
    using FrameKind = detail::Frame::Kind;
    std::vector<std::uint32_t> untraced;
    for (; tree_->frames[frame].kind != FrameKind::root && !traces_.contains(frame);
         frame = tree_->frames[frame].caller)
        untraced.push_back(frame);
    Trace outer = tree_->frames[frame].kind == FrameKind::root ? nullptr : traces_[frame];
    for (; !untraced.empty(); untraced.pop_back()) {
        const detail::Frame& called = tree_->frames[untraced.back()];
        const TraceStep::Kind kind = called.kind == FrameKind::macro     ? TraceStep::Kind::macro
                                     : called.kind == FrameKind::include ? TraceStep::Kind::include
                                                                         : TraceStep::Kind::presets;
        outer = traces_[untraced.back()] = std::make_shared<const TraceStep>(
            TraceStep{kind, std::string(tree_->name_of(called)), tree_->call_place(called).range(), outer});
    }
    return outer;
}

Trace Tracer::trace(FrameRange range) {
    const detail::Provenance written = tree_->place(range);
    Trace outer = trace(written.owner);
    if (!written.from_argument) return outer;
    const auto [frame, placeholder] = tree_->filled_placeholder(range);
    return std::make_shared<const TraceStep>(TraceStep{
        TraceStep::Kind::argument, std::string(tree_->name_of(tree_->frames[frame])), placeholder.range(), outer});
}

Diagnostic Tracer::diagnostic(const Rule& rule, FrameRange range, Message message) {
    Diagnostic raised(rule, tree_->place(range).range(), std::move(message));
    raised.trace = trace(range);
    return raised;
}

}  // namespace extkit
