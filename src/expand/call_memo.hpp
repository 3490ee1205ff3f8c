#pragma once

// Scripts call the same macros with the same arguments thousands of times. What such a call has yielded once is copied.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/position_table.hpp"
#include "expand/paste.hpp"

namespace extkit {

class Folder;

/// The calls and includes of one reading of one root.
class CallMemo {
public:
    /// With the arguments, this decides what a call yields.
    struct Callee {
        const SyntaxTree* syntax = nullptr;
        const Folder* folder = nullptr;
        std::uint64_t replacements = 0;  ///< See `MacroTable::replacements`.
        std::uint32_t first_token = 0;
        Brackets callers_brackets = Brackets::undecided;
        bool expects_stray = false;       ///< An earlier mistake has left a `)` over.
        std::uint32_t wanted_levels = 0;  ///< How far `Root::wanted_depth` reaches into what it yields.

        friend bool operator==(const Callee&, const Callee&) = default;
    };

    /// What a call has yielded that had no mistake and left nothing behind but its nodes.
    struct Yield {
        std::uint32_t frame = 0;  ///< Its own. Those of the calls within it follow, up to `last_frame`.
        std::uint32_t last_frame = 0;
        std::uint32_t first_node = 0;
        std::uint32_t last_node = 0;
        std::size_t first_quoted = 0;  ///< A range of `Tree::quoted_placeholders`.
        std::size_t last_quoted = 0;
        std::size_t first_callee = 0;  ///< A range of `Expander::callees_`.
        std::size_t last_callee = 0;
        std::size_t calls = 0;  ///< These three count towards the limits.
        std::size_t bytes = 0;
        std::size_t frames = 0;
        std::size_t open_blocks = 0;  ///< With no more than these around it, it stays within the limits of depth.
        std::size_t open_texts = 0;
        std::optional<std::uint32_t> array;  ///< The position of its nodes in `Folds::arrays`, if they are there.
    };

    /// Identifies the calls that are alike. Nothing once there are too many. The arguments' text must stay.
    std::optional<std::uint32_t> find_or_add(const Callee& callee, std::span<const Argument> arguments);

    /// Null if none has been kept since the last `forget_yields`.
    [[nodiscard]] Yield* yield_of(std::uint32_t call) {
        return calls_[call].epoch == epoch_ ? &calls_[call].yield : nullptr;
    }
    /// Returns what is kept, which is the first yield.
    const Yield& keep(std::uint32_t call, const Yield& yield);
    void forget_yields() { ++epoch_; }

private:
    struct Entry {
        Callee callee;
        std::uint32_t first_argument = 0;
        std::uint32_t argument_count = 0;
        std::size_t epoch = 0;
        Yield yield;
    };

    std::vector<Entry> calls_;
    std::vector<Argument> arguments_;
    PositionTable positions_;
    std::size_t epoch_ = 1;
};

}  // namespace extkit
