#pragma once

// The one walk over a root, which holds its blocks against their shapes and yields the names that they declare and
// use. walk.cpp has the loop and the values, walk_keys.cpp what is said about keys, walk_names.cpp the symbols.
// walk_trail.cpp spares walking a block again for each flag, and walk_repeats.cpp for each call that yields it.
// walk_sections.cpp tells the `SectionWalk` where the walk stands.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/position_table.hpp"
#include "expand/flag_difference.hpp"
#include "expand/nodes.hpp"
#include "extkit/load/reader.hpp"
#include "schema/learned_keys.hpp"
#include "schema/lookup.hpp"
#include "schema/symbols.hpp"
#include "schema/trail.hpp"

namespace extkit {

class SectionWalk;
class Walk;

struct WalkOptions {
    /// Whether mistakes are reported. A root that is read only for its names needs none.
    bool reports = true;
    SymbolWriter* symbols = nullptr;
    /// Runs the C++ rule that a `Check` names.
    std::function<void(Walk&, const BlockCheck&, Node block)> run_check;
    /// What the lowest layer uses. It is asked only when something is about to be reported.
    std::function<const LearnedKeys&()> base_keys;
    /// Gets all that this root uses.
    LearnedKeys* learns = nullptr;
    /// Is given each block with what its key was found to be.
    std::function<void(Node block, const KeyMatch&)> on_block;
    /// Is filled in the first reading of a root, and followed in one that has a `difference`. It needs `symbols`.
    Trail* trail = nullptr;
    const FlagDifference* difference = nullptr;
    /// If set, only the shapes that it marks are entered. See `DeclaringShapes`.
    const std::vector<bool>* entered_shapes = nullptr;
    SectionWalk* sections = nullptr;  ///< It needs `symbols`.
};

class Walk {
public:
    Walk(Reader& reader, const FileKind& file, WalkOptions options);

    void run();

    // For a `Check`, while the walk stands at its block.

    [[nodiscard]] bool reports() const { return options_.reports; }
    /// The block around the current one, or the root.
    [[nodiscard]] Node outer_block();
    /// Yields whatever `binding` finds in a block.
    void yield_from(const Binding& binding, Node block);
    /// Yields some bytes of the `text()` of a word, a string or a number, as they are.
    void yield(const Binding& binding, Node value, std::size_t offset = 0, std::size_t length = std::string_view::npos);
    /// Yields a name that is worked out from what stands at a node, and is not written there as it is.
    void yield_as(const Binding& binding, Node at, std::string_view name);
    /// Looks a word or string up among the keys of `words`, and treats an unknown one as that shape says.
    const Shape* check_word(const Shape& words, Node word);

private:
    struct Level {
        static constexpr std::size_t none = static_cast<std::size_t>(-1);

        Node block;
        const Shape* shape = nullptr;
        NodeRange::Iterator next;
        std::uint32_t parent = Symbol::none;
        Node plain_type;  ///< The word that makes this block no actor, until that has been reported.
        /// It may be the inside of any block, so only a near miss of a key is reported.
        bool is_loose = false;
        bool is_on_trail = false;
        std::size_t step = none;     ///< That of the trail which is being recorded inside it.
        std::size_t descent = none;  ///< Its position in `descents_`, if it has one.
    };

    /// A walk through the inside of a block that a call has yielded.
    struct Descent {
        /// Blocks with equal keys were written in the same places, and so give the same symbols and diagnostics.
        struct Key {
            const Shape* shape = nullptr;
            const ParsedFile* call_file = nullptr;  ///< Where the arguments were written, if there are any.
            std::uint32_t call_offset = 0;
            std::uint32_t frame = 0;  ///< See `Frame::first_alike`.
            std::uint32_t offset = 0;
            std::uint32_t parent = Symbol::none;
            bool has_error = false;

            friend bool operator==(const Key&, const Key&) = default;
        };

        Key key;
        std::size_t first_symbol = 0;  ///< A range of `Trail::symbols`.
        std::size_t last_symbol = 0;
    };

    // walk.cpp
    void enter(Node block, const Shape& shape);
    void visit(Node block);
    /// False if the block's values are so wrong that it is left alone.
    bool apply(const Shape& shape, Node block);
    bool check_values(Node block, const Shape& shape);
    void check_choice(Node block, const Choice& choice);
    void check_type_words(Node block, const Shape& shape);
    void check_single_block();

    // walk_keys.cpp
    KeyMatch look_up(const Shape& holder, Node at, std::string_view noun);
    void report_unknown(const KeyMatch& match, Node at, std::string_view noun);
    void report_typo(const KeyMatch& match, Node at, std::string_view noun);
    Reader::Report report(const RuleChoice& choice, const Rule& usual, Node at, Message message);
    Reader::Report report_key(const KeyMatch& match, Node at, Message message);
    /// Null if there is no layer beneath. Asking counts among the `outside_looks_`.
    const LearnedKeys* base_keys();
    bool base_has(const KeyMatch& match) { return base_keys() != nullptr && base_keys()->has(match); }
    void check_required_keys(Node block, const Shape& shape);
    void report_actor_key(Node block);

    // walk_names.cpp
    [[nodiscard]] bool wants(const Binding& binding) const {
        return options_.symbols != nullptr && options_.symbols->wants(binding);
    }
    /// `name` is a part of `text`, which is the `text()` of the value.
    void yield_part(const Binding& binding, Node value, std::string_view text, std::string_view name);
    void yield_value(const Binding& binding, Node block, Node value);
    void yield_run(const Binding& binding, Node block, NodeRange::Iterator first);
    void add_symbol(const Binding& binding, Node value, FrameRange range, std::string_view name);
    void note_meeting(std::uint32_t symbol) const;

    // walk_sections.cpp
    void reach_section(std::uint32_t block);
    /// If the block stands for a section that was left out, this yields its symbols and returns true.
    bool repeats_section(Node block);

    // walk_repeats.cpp
    /// Enters a block unless one like it has been walked. False if that cannot be told, and nothing was done.
    bool enter_or_pass_over(Node block, const Shape& shape);
    void leave();

    // walk_trail.cpp
    [[nodiscard]] bool records_trail() const { return options_.trail != nullptr && options_.difference == nullptr; }
    bool is_on_trail(const Level& level);
    void begin_step(Node block);
    void end_step();
    /// If the block is as it was in the first reading, this meets its symbols again and returns true.
    [[nodiscard]] bool repeats_step(Node block) const;

    Reader& reader_;
    const detail::Tree& tree_;
    const FileKind& file_;
    WalkOptions options_;
    std::vector<Level> levels_;
    std::vector<Descent> descents_;
    PositionTable descent_positions_;
    std::size_t descents_before_section_ = 0;  ///< When the last one began.
    std::size_t outside_looks_ = 0;            ///< How often a result has rested on more than the block and its shape.
    std::string qualifier_;
    Node block_;                           ///< The current one.
    std::uint32_t parent_ = Symbol::none;  ///< Of what it yields next.
};

/// The first of the values of a block that a position means. It is at its end if there is none.
NodeRange::Iterator first_value_at(Node block, const ValuePosition& at);

}  // namespace extkit
