#pragma once

// The inside of a `Document`: a flat array of nodes, and the texts that they point into.

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "extkit/document/document.hpp"
#include "extkit/document/workspace.hpp"
#include "syntax/syntax_tree.hpp"

namespace extkit {

struct File;

/// A range of the text of a frame.
struct FrameRange {
    std::uint32_t frame = 0;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
};

}  // namespace extkit

namespace extkit::detail {

/// Nodes are in document order, so a block is followed by all that it holds.
struct NodeData {
    static constexpr std::uint8_t disabled = 1;
    static constexpr std::uint8_t has_error = 2;  ///< See `Reader::has_error`.
    static constexpr std::uint8_t computed = 4;   ///< The result of arithmetic; it is spelt as the form's `(`.
    static constexpr std::uint8_t folded = 8;     ///< A block of which only the key is here. See `Folds`.
    static constexpr std::uint32_t most_frames = 1U << 24U;

    std::uint32_t offset = 0;  ///< In the text of its frame. A block is spelt as its opener.
    std::uint32_t length = 0;
    /// For a block, the id after its last node. For a computed number, the bits of a float. For the key of a folded
    /// block, its position in `Folds::originals`.
    std::uint32_t end = 0;
    std::uint32_t frame : 24 = 0;
    std::uint32_t kind_bits : 4 = 0;
    std::uint32_t flags : 4 = 0;

    [[nodiscard]] Node::Kind kind() const { return static_cast<Node::Kind>(kind_bits); }
    [[nodiscard]] bool has(std::uint8_t flag) const { return (flags & flag) != 0; }
    void set(std::uint8_t flag) { flags = (flags | flag) & 0xFU; }
};

/// Copies nodes to where their ids are `shift` further on, and their frames `frame_shift`. `shift` may wrap around.
void copy_nodes(std::span<const NodeData> nodes, NodeData* to, std::uint32_t shift, std::uint32_t frame_shift = 0);

/// From `start` on, a frame's text is a copy of another frame's text from `offset` on: that of its caller for an
/// argument, and else that of its source.
struct Piece {
    std::uint32_t start = 0;
    std::uint32_t offset = 0;
    bool is_argument = false;
};

/// One reading of one text: the root, an include, or a macro body with its arguments pasted in.
struct Frame {
    enum class Kind : std::uint8_t { root, include, presets, macro };

    const char* text = nullptr;
    const ParsedFile* file = nullptr;  ///< Set if the text is a file's own. Otherwise the pieces give its source.
    std::uint32_t first_piece = 0;
    std::uint32_t piece_count = 0;
    std::uint32_t source = 0;  ///< The frame whose text the arguments were pasted into.
    std::uint32_t caller = 0;
    std::uint32_t name_offset = 0;  ///< The offset of the quoted macro name or path in the caller's text.
    std::uint32_t name_length = 0;
    /// With `Root::copies_repeated_calls`: the first frame that yields the same nodes, which may be itself, or 0.
    std::uint32_t first_alike = 0;
    /// With `first_alike`: from `name_offset` to the end of the last argument, or 0 if there is none.
    std::uint16_t call_length = 0;
    Kind kind = Kind::root;

    [[nodiscard]] std::uint32_t source_of(const Piece& piece) const { return piece.is_argument ? caller : source; }
};

/// A range of a frame's text, traced back to the file in which it was written.
struct Provenance {
    const ParsedFile* file = nullptr;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;
    /// The frame whose own text, and not one of its arguments, contains the range.
    std::uint32_t owner = 0;
    bool from_argument = false;
    /// The file holds just these bytes. If not, they were pasted together, and this is the argument among them.
    bool exact = true;

    [[nodiscard]] FileRange range() const { return file->range(offset, length); }
    [[nodiscard]] Location location() const;
};

/// The quoted name in a call and in the define that it reached. For a define, both are its own.
struct MacroUse {
    Provenance name;
    Provenance definition;
};

/// `check` looks into few of the blocks that repeat an earlier call or round. Such a block is folded: the tree holds
/// only its key, and its items are copied from the original when they are first asked for. A tree with folds is for one
/// thread, asking for items may move its nodes and frames, and its ids give the order only among the items of one
/// block.
struct Folds {
    struct Original {
        std::uint32_t array = 0;
        std::uint32_t id = 0;
    };

    std::uint32_t least_nodes = 0;  ///< See `Root::folds_blocks_from`.
    std::vector<RawVector<NodeData>> arrays;
    std::vector<Original> originals;
    std::unordered_map<std::uint32_t, std::uint32_t> unfolded;  ///< The id of each folded block's copy.
    std::size_t openings = 0;  ///< How often a folded block has been asked for its items.
};

struct Tree {
    std::string name;
    RawVector<NodeData> nodes;  ///< The first is the root. After its end come the copies of folded blocks.
    std::vector<Frame> frames;  ///< The first is the root file.
    RawVector<Piece> pieces;
    Folds folds;
    std::vector<RawVector<char>> pasted_texts;
    std::vector<std::shared_ptr<const ParsedFile>> files;
    std::vector<Diagnostic> diagnostics;
    /// The formatted diagnostics, built on first use.
    mutable std::vector<Finding> findings;
    mutable std::once_flag worded;
    /// What the game is expected to do about a `%name` that is not known to stand where a value is required.
    Effect placeholder_effect = Effect::fatal;

    /// It was read as a fragment, so an includer might supply macros, arguments and further blocks.
    bool is_fragment = false;
    /// Some text could not be read or expanded, so what seems to be absent may be there.
    bool incomplete = false;
    bool abandoned = false;                          ///< Reading stopped at a limit.
    std::vector<std::uint32_t> placeholders;         ///< The `%name` words outside disabled blocks.
    std::vector<std::uint32_t> quoted_placeholders;  ///< The strings there that start with `%`. No fold holds either.
    std::vector<std::string> tested_flags;           ///< The names that its mod lists ask about.
    std::vector<MacroUse> macro_uses;                ///< In the order of reading, and only if they were asked for.
    /// The files that it includes. These belong to the workspace, and are valid only until that is reloaded.
    std::vector<const File*> included;
    const File* root_file = nullptr;  ///< Valid for as long as `included`. Null for text that is not from a file.

    [[nodiscard]] std::string_view spelling(const NodeData& node) const {
        return {frames[node.frame].text + node.offset, node.length};
    }
    /// The id after a node and all that it holds.
    [[nodiscard]] std::uint32_t after(std::uint32_t id) const {
        return nodes[id].kind() == Node::Kind::block ? nodes[id].end : id + 1;
    }

    [[nodiscard]] Provenance place(std::uint32_t frame, std::uint32_t offset, std::uint32_t length) const {
        const ParsedFile* file = frames[frame].file;
        return file != nullptr ? Provenance{file, offset, length, frame} : pasted_place(frame, offset, length);
    }
    [[nodiscard]] Provenance place(FrameRange range) const { return place(range.frame, range.offset, range.length); }
    [[nodiscard]] Provenance place(const NodeData& node) const { return place(node.frame, node.offset, node.length); }
    /// Where a frame other than the root was called or included.
    [[nodiscard]] Provenance call_place(const Frame& frame) const {
        return place(frame.caller, frame.name_offset, frame.name_length);
    }
    /// The macro name or path by which a frame was called, without its quotes.
    [[nodiscard]] std::string_view name_of(const Frame& frame) const;

    /// For a range that came from an argument: the innermost frame that it was pasted into, and the placeholder.
    [[nodiscard]] std::pair<std::uint32_t, Provenance> filled_placeholder(FrameRange range) const;

private:
    [[nodiscard]] Provenance pasted_place(std::uint32_t frame, std::uint32_t offset, std::uint32_t length) const;
};

/// Gives the library access to the private parts of the public handles.
struct Access {
    enum class Filter : std::uint8_t { all, blocks, values };

    static const Tree* tree(Node node) { return node.tree_; }
    static const Tree& tree(const Document& document) { return *document.tree_; }
    /// `node` must not be empty.
    static const NodeData& data(Node node) { return node.tree_->nodes[node.id_]; }
    static Node node(const Tree& tree, std::uint32_t id) { return {&tree, id}; }
    static Document document(std::shared_ptr<const Tree> tree) { return Document(std::move(tree)); }
    static Store& store(const Workspace& workspace) { return *workspace.store_; }
    static Workspace workspace(std::shared_ptr<Store> store) { return Workspace(std::move(store)); }

    /// These two are in nodes.hpp.
    static inline NodeRange range(const Tree* tree, std::uint32_t first, std::uint32_t end, Filter filter);
    static inline void seek(NodeRange::Iterator& iterator, std::uint32_t id);
};

/// The bytes of a value as written: a string with its quotes. For a block, its opener.
inline std::string_view spelling_of(Node node) {
    return node ? Access::tree(node)->spelling(Access::data(node)) : std::string_view();
}

/// `node` must not be empty.
inline Provenance place_of(Node node) {
    return Access::tree(node)->place(Access::data(node));
}

/// `node` must not be empty.
inline FrameRange frame_range_of(Node node) {
    const NodeData& data = Access::data(node);
    return {data.frame, data.offset, data.length};
}

/// The place of a node. That of a block goes up to the end of its key, where that follows at once.
Provenance head_of(Node node);

/// Some bytes of the `text()` of a string. Nothing if escapes keep its text from lining up with its spelling.
std::optional<FrameRange> range_within(Node string, std::size_t offset, std::size_t length);

/// The value of an integer or real token.
double parse_number(std::string_view spelling);

}  // namespace extkit::detail
