// Noting what a call yields, and copying that for the next call that is alike.

#include <algorithm>
#include <limits>

#include "expand/expander.hpp"

namespace extkit {

std::size_t Expander::side_effects() const {
    return unrepeatable_forms_ + builder_.errors_marked() + tree_.placeholders.size();
}

bool Expander::copy_if_repeated(const Cursor& cursor) {
    const bool is_plain = sums_.empty() && presets_ == nullptr && !builder_.in_disabled_block();
    if (!root_.copies_repeated_calls || !is_plain) return false;

    detail::Frame& frame = tree_.frames[cursor.frame];
    const char* const name = tree_.frames[frame.caller].text + frame.name_offset;
    std::ptrdiff_t length = 0;
    for (const auto& [key, value] : arguments_) length = std::max(length, value.data() + value.size() - name);
    if (length > std::numeric_limits<std::uint16_t>::max()) return false;
    frame.call_length = static_cast<std::uint16_t>(length);

    const auto call = memo_.find_or_add({cursor.syntax, cursor.folder, macros_.replacements(), cursor.next,
                                         top().syntax->brackets, expected_strays_ > 0},
                                        arguments_);
    if (!call) return false;
    const std::size_t open_texts = cursors_.size() + outer_texts_.value_or(0);
    const CallMemo::Yield* known = memo_.yield_of(*call);
    // One that may pass a limit is read, so that the finding has its place.
    if (known != nullptr && builder_.depth() <= known->open_blocks && open_texts <= known->open_texts &&
        !passes_call_limit(known->calls, known->last_frame - known->frame) &&
        bytes_ + known->bytes <= limits_.expanded_bytes) {
        copy_yield(*known, cursor.frame);
        return true;
    }
    if (root_.listener != nullptr && root_.listener->overlooks_mistakes()) return false;
    open_calls_.push_back({.call = *call,
                           .start = {.frame = cursor.frame,
                                     .first_node = builder_.size(),
                                     .calls = calls_,
                                     .bytes = bytes_,
                                     .open_blocks = builder_.depth(),
                                     .open_texts = open_texts},
                           .state = state(),
                           .side_effects = side_effects()});
    return false;
}

void Expander::copy_yield(const CallMemo::Yield& yield, std::uint32_t frame) {
    const std::uint32_t shift = frame - yield.frame;
    tree_.frames[frame].first_alike = yield.frame;
    for (std::uint32_t inner = yield.frame + 1; inner < yield.last_frame; ++inner) {
        detail::Frame copy = tree_.frames[inner];
        copy.caller += shift;
        if (copy.source > yield.frame) copy.source += shift;
        tree_.frames.push_back(copy);
    }
    builder_.add_copy(yield.first_node, yield.last_node, shift);
    calls_ += yield.calls;
    bytes_ += yield.bytes;
}

void Expander::end_call() {
    if (open_calls_.empty() || open_calls_.back().start.frame != top().frame) return;
    const OpenCall& open = open_calls_.back();
    if (open.state == state() && open.side_effects == side_effects()) {
        CallMemo::Yield yield = open.start;
        yield.last_frame = static_cast<std::uint32_t>(tree_.frames.size());
        yield.last_node = builder_.size();
        yield.calls = calls_ - yield.calls;
        yield.bytes = bytes_ - yield.bytes;
        tree_.frames[yield.frame].first_alike = memo_.keep(open.call, yield).frame;
    }
    open_calls_.pop_back();
}

}  // namespace extkit
