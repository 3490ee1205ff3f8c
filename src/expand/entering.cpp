#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnostics/rules/macros.hpp"
#include "expand/advice.hpp"
#include "expand/expander.hpp"
#include "expand/splice.hpp"

namespace extkit {
namespace {

using detail::Frame;

// The limit on expanded text is a limit on memory, so tokens, pieces and calls are charged for the memory they use.
constexpr std::size_t bytes_per_token = sizeof(detail::NodeData);
constexpr std::size_t bytes_per_match = 2 * sizeof(detail::Piece);
constexpr std::size_t bytes_per_call = sizeof(Frame) + sizeof(detail::Piece);

}  // namespace

void Expander::include_presets() {
    const FrameRange head = range_at(top().next > 0 ? top().next - 1 : 0);
    arguments_.clear();
    enter_file(*std::exchange(presets_, nullptr),
               {.name_offset = head.offset, .name_length = head.length, .kind = Frame::Kind::presets});
}

void Expander::enter_file(const File& file, Frame frame) {
    note_unshareable();
    const auto [entry, is_new] = opened_.try_emplace(&file, nullptr);
    if (is_new) {
        tree_.included.push_back(&file);
        const bool replaced = root_.stand_ins != nullptr && root_.stand_ins->contains(&file);
        const detail::OpenedFile opened =
            replaced ? detail::OpenedFile{root_.stand_ins->at(&file), {}} : store_.open(file);
        if (!opened.parsed) {
            tree_.diagnostics.push_back(unreadable_file(file.display_name(), opened.error));
        } else if (!opened.parsed->wrong_encoding.empty()) {
            tree_.diagnostics.push_back(wrong_encoding(*opened.parsed));
        } else {
            entry->second = tree_.files.emplace_back(opened.parsed).get();
        }
    }
    const ParsedFile* parsed = entry->second;
    if (parsed == nullptr) {
        ++upsets_;
        lost_macros_ = true;
        return skip_to(top().next);
    }
    frame.caller = top().frame;
    frame.text = parsed->source.bytes().data();
    frame.file = parsed;
    tree_.frames.push_back(frame);
    const auto count = static_cast<std::uint32_t>(parsed->syntax.tokens.size());
    enter({.syntax = &parsed->syntax, .last = count, .folder = file.folder, .written = {parsed, 0, count}}, frame,
          static_cast<std::uint32_t>(tree_.frames.size() - 1), parsed->source.bytes());
}

/// Starts to read `text`, a range of the frame `source`, with the arguments pasted in.
void Expander::enter(Cursor cursor, Frame frame, std::uint32_t source, std::string_view text) {
    frame.caller = top().frame;
    ++calls_;
    if (cursors_.size() + outer_texts_.value_or(0) > limits_.depth) return report_depth(frame);

    const std::uint32_t unpasted = source;
    const std::string_view written = text;
    const Placeholders::Found placeholders = arguments_.empty() ? Placeholders::Found() : placeholders_.in(text);
    std::span<const std::uint32_t> offsets = placeholders.offsets;
    std::vector<std::uint32_t> later_offsets;
    const std::size_t step = needs_pass_for_each(placeholders, arguments_) ? 1 : arguments_.size();
    const auto report_pass = [&](std::span<const Argument> arguments) {
        if (root_.listener == nullptr) return;
        root_.listener->on_call(log_, {frame, cursor.written.file, cursors_.size(), source, text, arguments, matches_,
                                       step == arguments_.size()});
    };
    if (arguments_.empty()) {
        if (!charge_limits(frame, text.size())) return;
        matches_.clear();
        report_pass({});
    }
    for (std::size_t left = arguments_.size(); left > 0; left -= step) {
        const auto arguments = std::span(arguments_).subspan(left - step, step);
        const std::size_t size = find_matches(text, offsets, arguments, matches_);
        // A pass that pastes nothing costs only a search.
        const bool counts = !matches_.empty() || left == arguments_.size();
        if (!charge_limits(frame, counts ? size + matches_.size() * bytes_per_match : size / 64)) return;
        report_pass(arguments);
        if (matches_.empty()) continue;
        paste(tree_, frame, source, text, matches_, size);
        source = static_cast<std::uint32_t>(tree_.frames.size());
        tree_.frames.push_back(frame);
        text = {frame.text, size};
        later_offsets.clear();
        if (left > step) find_placeholders(text, later_offsets);
        offsets = later_offsets;
    }

    if (source == unpasted && frame.kind == Frame::Kind::macro) {
        frame.text = tree_.frames[source].text;
        frame.source = source;
        frame.first_piece = static_cast<std::uint32_t>(tree_.pieces.size());
        frame.piece_count = 1;
        tree_.pieces.push_back({});
        tree_.frames.push_back(frame);
    }
    cursor.frame = static_cast<std::uint32_t>(tree_.frames.size() - 1);
    if (copy_if_repeated(cursor)) return;

    if (source != unpasted) {
        if (spare_syntax_.empty()) spare_syntax_.push_back(std::make_unique<SyntaxTree>());
        cursor.pasted = std::move(spare_syntax_.back());
        spare_syntax_.pop_back();
        const Brackets own = cursor.syntax->brackets;
        const Brackets callers = top().syntax->brackets;
        const Brackets brackets = own == callers || callers == Brackets::undecided ? own
                                  : own == Brackets::undecided                     ? callers
                                                                                   : Brackets::either;
        const Body body{*cursor.syntax, cursor.next, cursor.last, written};
        if (step != arguments_.size() || !splicer_.splice(*cursor.pasted, text, brackets, body, matches_))
            parse_into(*cursor.pasted, text, brackets);
        cursor.syntax = cursor.pasted.get();
        cursor.next = 0;
        cursor.last = static_cast<std::uint32_t>(cursor.pasted->tokens.size());
    }
    const std::size_t least = (cursor.last - cursor.next) * bytes_per_token + bytes_per_call;
    if (least > text.size() && !charge_limits(frame, least - text.size())) return;
    push(std::move(cursor));
}

bool Expander::passes_call_limit(std::size_t more_calls, std::size_t more_frames) const {
    return calls_ + more_calls > limits_.calls || frame_count() + more_frames + 2 >= detail::NodeData::most_frames;
}

bool Expander::charge_limits(const Frame& frame, std::size_t bytes) {
    bytes_ += bytes;
    const FrameRange at{frame.caller, frame.name_offset, frame.name_length};
    if (passes_call_limit(0, 0)) {
        give_up(macro_rule("limit-exceeded"), at,
                Message("there are more than the limit of {} macro calls and includes (calls)", calls_ - 1));
    } else if (bytes_ > limits_.expanded_bytes) {
        give_up(macro_rule("limit-exceeded"), at,
                Message("macros and includes yield more than the limit of {} bytes of text (expanded_bytes)",
                        limits_.expanded_bytes));
    }
    return !tree_.abandoned;
}

void Expander::report_depth(const Frame& frame) {
    // Report the call that first closes a cycle, so that the trace is short and every root reports the same call.
    for (std::size_t inner = 1; inner < cursors_.size(); ++inner) {
        const auto outer = std::span(cursors_).first(inner);
        if (std::ranges::find(outer, cursors_[inner].written, &Cursor::written) == outer.end()) continue;
        const Frame& link = tree_.frames[cursors_[inner].frame];
        return give_up(macro_rule("endless-recursion"), {link.caller, link.name_offset, link.name_length},
                       Message("`{}` {} itself without end, past the limit of {} levels (depth)", tree_.name_of(link),
                               link.kind == Frame::Kind::macro ? "calls" : "includes", limits_.depth));
    }
    give_up(macro_rule("limit-exceeded"), {frame.caller, frame.name_offset, frame.name_length},
            Message("macro calls and includes nest deeper than the limit of {} (depth)", limits_.depth));
}

}  // namespace extkit
