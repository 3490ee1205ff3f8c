#include "expand/tree.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "base/text.hpp"

namespace extkit::detail {
namespace {

struct Overlap {
    const Piece* piece = nullptr;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

/// The piece that a stretch is blamed on: the first argument that it overlaps, else the piece in which it starts.
Overlap blamed_piece(std::span<const Piece> pieces, std::uint32_t offset, std::uint32_t length) {
    const auto start = std::ranges::upper_bound(pieces, offset, {}, &Piece::start) - 1;
    const auto overlap = [&](auto piece) {
        const std::uint32_t end =
            piece + 1 == pieces.end() ? offset + length : std::min(offset + length, piece[1].start);
        return Overlap{&*piece, std::max(offset, piece->start), end};
    };
    for (auto piece = start; piece != pieces.end() && piece->start < offset + length; ++piece) {
        if (piece->is_argument) return overlap(piece);
    }
    return overlap(start);
}

}  // namespace

Location Provenance::location() const {
    return file->source.locate(offset, length);
}

Provenance Tree::place(std::uint32_t frame, std::uint32_t offset, std::uint32_t length) const {
    Provenance found{.offset = offset, .length = length, .owner = frame};
    while (frames[frame].file == nullptr) {
        const Frame& current = frames[frame];
        const auto [piece, first, last] = blamed_piece(
            std::span(pieces).subspan(current.first_piece, current.piece_count), found.offset, found.length);
        if (last - first != found.length) found.exact = false;
        found.offset = piece->offset + (first - piece->start);
        found.length = last - first;
        frame = piece->frame;
        if (piece->is_argument) {
            found.from_argument = true;
            found.owner = frame;
        }
    }
    found.file = frames[frame].file;
    return found;
}

std::string_view Tree::name_of(const Frame& frame) const {
    if (frame.kind == Frame::Kind::presets || frame.name_length < 2) return ".presets";
    return {frames[frame.caller].text + frame.name_offset + 1, frame.name_length - 2};
}

std::vector<Note> Tree::trace(std::uint32_t frame) const {
    constexpr std::size_t innermost = 8;
    constexpr std::size_t outermost = 3;
    std::vector<const Frame*> chain;
    for (; frames[frame].kind != Frame::Kind::root; frame = frames[frame].caller) chain.push_back(&frames[frame]);

    std::vector<Note> notes;
    if (!chain.empty()) notes.reserve(std::min(chain.size(), innermost + outermost + 1) + 1);
    for (std::size_t i = 0; i < chain.size(); ++i) {
        const Frame& link = *chain[i];
        std::string message =
            link.kind == Frame::Kind::macro     ? concat({"in the macro ", code(name_of(link)), ", called here"})
            : link.kind == Frame::Kind::include ? concat({"in ", code(name_of(link)), ", included here"})
                                                : "in the folder's `.presets`, which this item gets";
        if (i == innermost && chain.size() > innermost + outermost + 1) {
            message = fmt::format("in {} more calls and includes, from here on", chain.size() - innermost - outermost);
            i = chain.size() - outermost - 1;
        }
        notes.push_back({std::move(message), call_place(link).location()});
    }
    return notes;
}

std::vector<Note> Tree::trace(std::uint32_t frame, std::uint32_t offset, std::uint32_t length) const {
    const Provenance written = place(frame, offset, length);
    std::vector<Note> notes = trace(written.owner);
    if (!written.from_argument) return notes;

    for (std::uint32_t inner = frame; frames[inner].file == nullptr;) {
        const auto all = std::span(pieces).subspan(frames[inner].first_piece, frames[inner].piece_count);
        const auto [piece, first, last] = blamed_piece(all, offset, length);
        if (piece->is_argument) {
            // The placeholder followed the piece of body text that precedes every argument.
            const Piece& before = piece[-1];
            const Provenance placeholder = place(before.frame, before.offset + (piece->start - before.start), 1);
            notes.insert(notes.begin(), {concat({"the argument is used here, in ", code(name_of(frames[inner]))}),
                                         placeholder.location()});
            break;
        }
        offset = piece->offset + (first - piece->start);
        length = last - first;
        inner = piece->frame;
    }
    return notes;
}

}  // namespace extkit::detail
