// Noting what a call yields, and copying that for the next call that is alike.

#include <algorithm>
#include <limits>
#include <span>

#include "expand/expander.hpp"
#include "expand/folding.hpp"

namespace extkit {

std::size_t Expander::side_effects() const {
    return unrepeatable_forms_ + builder_.errors_marked() + tree_.placeholders.size();
}

bool Expander::yields_plainly() const {
    return sums_.empty() && presets_ == nullptr && !builder_.in_disabled_block();
}

bool Expander::copy_if_repeated(const Cursor& cursor) {
    if (!root_.copies_repeated_calls || !yields_plainly()) return false;

    detail::Frame& frame = tree_.frames[cursor.frame];
    const char* const name = tree_.frames[frame.caller].text + frame.name_offset;
    std::ptrdiff_t length = 0;
    for (const auto& [key, value] : arguments_) length = std::max(length, value.data() + value.size() - name);
    if (length > std::numeric_limits<std::uint16_t>::max()) return false;
    frame.call_length = static_cast<std::uint16_t>(length);

    const std::size_t end_of_wanted = root_.wanted_depth ? *root_.wanted_depth + 1 : 0;
    const auto wanted_levels = static_cast<std::uint32_t>(end_of_wanted - std::min(end_of_wanted, builder_.depth()));
    const auto call = memo_.find_or_add({cursor.syntax, cursor.folder, macros_.replacements(), cursor.next,
                                         top().syntax->brackets, expected_strays_ > 0, wanted_levels},
                                        arguments_);
    if (!call) return false;
    const std::size_t open_texts = cursors_.size() + outer_texts_.value_or(0);
    CallMemo::Yield* known = memo_.yield_of(*call);
    // One that may pass a limit is read, so that the finding has its place.
    if (known != nullptr && builder_.depth() <= known->open_blocks && open_texts <= known->open_texts &&
        !passes_call_limit(known->calls, known->frames) && bytes_ + known->bytes <= limits_.expanded_bytes) {
        copy_yield(*known, cursor.frame);
        return true;
    }
    if (root_.listener != nullptr && root_.listener->overlooks_mistakes()) return false;
    open_calls_.push_back({.call = *call,
                           .start = {.frame = cursor.frame,
                                     .first_node = builder_.size(),
                                     .first_quoted = tree_.quoted_placeholders.size(),
                                     .first_callee = callees_.size(),
                                     .calls = calls_,
                                     .bytes = bytes_,
                                     .frames = frame_count(),
                                     .open_blocks = builder_.depth(),
                                     .open_texts = open_texts},
                           .state = state(),
                           .side_effects = side_effects()});
    return false;
}

bool Expander::prepare_to_fold(CallMemo::Yield& yield) {
    // In a small yield, folding saves less than it costs to open what the walk needs.
    constexpr std::uint32_t least_blocks = 8;
    const std::uint32_t count = yield.last_node - yield.first_node;
    if (yield.array) return true;
    if (root_.folds_blocks_from == 0 || count < root_.folds_blocks_from * least_blocks ||
        yield.first_quoted < yield.last_quoted)
        return false;
    const std::span nodes = std::span(tree_.nodes).subspan(yield.first_node, count);
    yield.array = static_cast<std::uint32_t>(tree_.folds.arrays.size());
    detail::copy_nodes(nodes, tree_.folds.arrays.emplace_back(count).data(), 0 - yield.first_node);
    return true;
}

void Expander::copy_yield(CallMemo::Yield& yield, std::uint32_t frame) {
    const std::size_t frames_before = tree_.frames.size();
    tree_.frames[frame].first_alike = yield.frame;
    if (prepare_to_fold(yield)) {
        const detail::Folds::Original first{yield.array.value_or(0), 0};
        builder_.append(detail::copy_folded(tree_, first, yield.last_node - yield.first_node, yield.frame, frame),
                        builder_.size());
    } else {
        const std::uint32_t shift = frame - yield.frame;
        for (std::uint32_t inner = yield.frame + 1; inner < yield.last_frame; ++inner) {
            detail::Frame copy = tree_.frames[inner];
            copy.caller += shift;
            if (copy.source > yield.frame) copy.source += shift;
            tree_.frames.push_back(copy);
        }
        std::vector<std::uint32_t>& quoted = tree_.quoted_placeholders;
        for (std::size_t i = yield.first_quoted; i < yield.last_quoted; ++i)
            quoted.push_back(quoted[i] - yield.first_node + builder_.size());
        builder_.add_copy(yield.first_node, yield.last_node, shift);
    }
    for (std::size_t i = yield.first_callee; i < yield.last_callee; ++i) callees_.push_back(callees_[i]);
    calls_ += yield.calls;
    bytes_ += yield.bytes;
    folded_frames_ += yield.frames - (tree_.frames.size() - frames_before);
}

void Expander::end_call() {
    if (open_calls_.empty() || open_calls_.back().start.frame != top().frame) return;
    const OpenCall& open = open_calls_.back();
    if (open.state == state() && open.side_effects == side_effects()) {
        CallMemo::Yield yield = open.start;
        yield.last_frame = static_cast<std::uint32_t>(tree_.frames.size());
        yield.last_node = builder_.size();
        yield.last_quoted = tree_.quoted_placeholders.size();
        yield.last_callee = callees_.size();
        yield.calls = calls_ - yield.calls;
        yield.bytes = bytes_ - yield.bytes;
        yield.frames = frame_count() - yield.frames;
        tree_.frames[yield.frame].first_alike = memo_.keep(open.call, yield).frame;
    }
    open_calls_.pop_back();
}

}  // namespace extkit
