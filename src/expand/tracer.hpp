#pragma once

#include <cstdint>
#include <vector>

#include "base/position_table.hpp"
#include "diagnostics/diagnostic.hpp"
#include "expand/tree.hpp"

namespace extkit {

/// Turns the frames of a tree into traces, which outlive it. Each frame is traced once.
class Tracer {
public:
    explicit Tracer(const detail::Tree& tree) : tree_(&tree) {}

    /// The calls and includes that led to a frame.
    [[nodiscard]] Trace trace(std::uint32_t frame);
    /// The same for a range of it. If that came from an argument, the first step is where it was pasted.
    [[nodiscard]] Trace trace(FrameRange range) { return trace(range, tree_->place(range)); }
    /// For a caller that has the place of the range already.
    [[nodiscard]] Trace trace(FrameRange range, const detail::Provenance& written);

    /// A diagnostic at the place where the range was written, with its trace.
    [[nodiscard]] Diagnostic diagnostic(const Rule& rule, FrameRange range, Message message);

private:
    struct Traced {
        std::uint32_t frame = 0;
        Trace trace;
    };

    const detail::Tree* tree_;
    std::vector<Traced> traces_;
    PositionTable positions_;
};

}  // namespace extkit
