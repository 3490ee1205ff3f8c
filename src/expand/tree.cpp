#include "expand/tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "base/encoding.hpp"

namespace extkit::detail {
namespace {

struct Overlap {
    const Piece* piece = nullptr;
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

/// Returns the piece that a range is attributed to: the first argument that it overlaps, else the piece in which it
/// starts.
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

void copy_nodes(std::span<const NodeData> nodes, NodeData* to, std::uint32_t shift, std::uint32_t frame_shift) {
    // As plain words, wherever the compiler has put the bit fields, this loop is a few vector instructions.
    using Words = std::array<std::uint32_t, 4>;
    const auto bits_of = [](NodeData node) { return std::bit_cast<Words>(node)[3]; };
    const std::uint32_t frame_step = bits_of({.frame = frame_shift & (NodeData::most_frames - 1)});
    const std::uint32_t kind_mask = bits_of({.kind_bits = 0xFU});
    const std::uint32_t block = bits_of({.kind_bits = static_cast<std::uint32_t>(Node::Kind::block)});
    for (const NodeData& node : nodes) {
        auto words = std::bit_cast<Words>(node);
        words[2] += (words[3] & kind_mask) == block ? shift : 0;
        words[3] += frame_step;
        *to++ = std::bit_cast<NodeData>(words);
    }
}

Location Provenance::location() const {
    return file->source.locate(offset, length);
}

Provenance Tree::pasted_place(std::uint32_t frame, std::uint32_t offset, std::uint32_t length) const {
    Provenance found{.offset = offset, .length = length, .owner = frame};
    while (frames[frame].file == nullptr) {
        const Frame& current = frames[frame];
        const auto [piece, first, last] = blamed_piece(
            std::span(pieces).subspan(current.first_piece, current.piece_count), found.offset, found.length);
        if (last - first != found.length) found.exact = false;
        found.offset = piece->offset + (first - piece->start);
        found.length = last - first;
        frame = current.source_of(*piece);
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

std::pair<std::uint32_t, Provenance> Tree::filled_placeholder(FrameRange range) const {
    for (;;) {
        const Frame& frame = frames[range.frame];
        const auto [piece, first, last] =
            blamed_piece(std::span(pieces).subspan(frame.first_piece, frame.piece_count), range.offset, range.length);
        if (piece->is_argument) {
            // The placeholder followed the piece of body text that precedes every argument.
            const Piece& before = piece[-1];
            return {range.frame, place(frame.source, before.offset + (piece->start - before.start), 1)};
        }
        range = {frame.source, piece->offset + (first - piece->start), last - first};
    }
}

Provenance head_of(Node node) {
    Provenance place = place_of(node);
    if (node.key().empty()) return place;
    const Tree& tree = *Access::tree(node);
    const Provenance key = tree.place(tree.nodes[node.id() + 1]);
    if (key.file == place.file && key.offset == place.offset + place.length) place.length += key.length;
    return place;
}

std::optional<FrameRange> range_within(Node string, std::size_t offset, std::size_t length) {
    const std::string_view written = spelling_of(string);
    const std::string text = string.text();
    if (to_utf8(written) != '"' + text + '"') return std::nullopt;
    const auto width = [&](std::string_view part) {
        return static_cast<std::uint32_t>(is_utf8(written) ? part.size() : count_code_points(part));
    };
    const FrameRange whole = frame_range_of(string);
    return FrameRange{whole.frame, whole.offset + 1 + width(std::string_view(text).substr(0, offset)),
                      std::max(width(std::string_view(text).substr(offset, length)), 1U)};
}

}  // namespace extkit::detail
