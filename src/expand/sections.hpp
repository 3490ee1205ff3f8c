#pragma once

// A script is read again after each edit and for the layers beneath, and most of it reads as it did. So one reading
// notes its sections, and a later one leaves out each that has the same text and calls the same macros.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/position_table.hpp"
#include "diagnostics/diagnostic.hpp"
#include "expand/tree.hpp"

namespace extkit {

/// A block, or a call that yields only blocks, within two others: in a script, handlers of a class. It has no mistake,
/// no define, no include and no mod list.
struct Section {
    static constexpr std::size_t depth = 2;

    std::uint64_t key = 0;  ///< Of its place, the calls that pasted its text, and the keys of the blocks around it.
    std::uint32_t tokens = 0;
    std::uint32_t first_callee = 0;  ///< A range of `Sections::callees`.
    std::uint32_t last_callee = 0;
    std::size_t calls = 0;  ///< These three count towards the limits. See `CallMemo::Yield`.
    std::size_t bytes = 0;
    std::size_t frames = 0;
    std::size_t open_texts = 0;  ///< With no more than these around it, it stays within the limit of depth.

    std::uint32_t first_node = 0;
    std::uint32_t last_node = 0;
    std::uint32_t file_frame = 0;          ///< The nearest frame around it that is a file's own text.
    std::optional<std::uint32_t> earlier;  ///< If it was left out, its position in the earlier reading.

    std::uint32_t first_symbol = 0;  ///< The walk sets these three.
    std::uint32_t last_symbol = 0;
    Trace file_trace;  ///< That of `file_frame`, in which the traces of its symbols end.
};

/// The sections of one reading of one root.
class Sections {
public:
    /// A macro that a section calls, itself or through others.
    struct Callee {
        std::string_view name;
        const Token* body = nullptr;
    };

    std::vector<Section> all;  ///< In document order.
    std::vector<Callee> callees;
    /// Texts are known by their addresses, so these must not be freed.
    std::vector<std::shared_ptr<const ParsedFile>> files;

    [[nodiscard]] std::span<const Callee> callees_of(const Section& section) const {
        return std::span(callees).subspan(section.first_callee, section.last_callee - section.first_callee);
    }

    /// Lets a later reading find it. The walk does this if it too has met nothing wrong there.
    void offer(const Section& section) {
        offered_.find_or_add(section.key, static_cast<std::size_t>(&section - all.data()),
                             [&](std::uint32_t known) { return all[known].key == section.key; });
    }

    /// Null if none has been offered.
    [[nodiscard]] const Section* find(std::uint64_t key) const {
        const auto position = offered_.find(key, [&](std::uint32_t known) { return all[known].key == key; });
        return position ? &all[*position] : nullptr;
    }

    /// A section that was left out is a block with one node of no kind. This gives its position in `all`.
    [[nodiscard]] static std::optional<std::uint32_t> left_out_at(const detail::Tree& tree, std::uint32_t block) {
        if (tree.nodes[block].end != block + 2 || tree.nodes[block + 1].kind() != Node::Kind::none) return std::nullopt;
        return tree.nodes[block + 1].end;
    }

private:
    PositionTable offered_;
};

/// What a reading is to do about sections. By default, nothing.
struct SectionUse {
    Sections* noted = nullptr;
    const Sections* earlier = nullptr;  ///< It needs `noted`.
};

}  // namespace extkit
