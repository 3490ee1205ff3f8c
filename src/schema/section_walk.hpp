#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "expand/sections.hpp"
#include "schema/symbols.hpp"

namespace extkit {

/// The walk's part in the `Sections` of a root. It notes the symbols of each, and yields again those of one that was
/// left out.
///
/// That is right only for a kind of file in which the keys around a section decide its shape, and no rule of a block
/// around it looks into it. A `BlockRule` within it must read nothing but its block.
class SectionWalk {
public:
    /// `earlier_symbols` are those of the reading that `sections.earlier` is from, if there is one.
    SectionWalk(SectionUse sections, SymbolWriter& symbols, const RootSymbols* earlier_symbols)
        : sections_(*sections.noted),
          symbols_(symbols),
          earlier_(sections.earlier),
          earlier_symbols_(earlier_symbols) {}

    /// In the first round, for each block that lies no deeper than a section, in document order, and then for the id
    /// after all. `upsets` rises with each diagnostic, and with all else that rests on text outside the section.
    /// Returns true if a section begins here.
    bool reach(std::uint32_t block, std::size_t upsets, Tracer& tracer);
    /// For each symbol that the walk meets in the first round.
    void meet(std::uint32_t symbol) {
        if (open_ != nullptr && symbol < open_->first_symbol) open_ = nullptr;
    }

    /// Yields the symbols of the section at that position, which was left out. Returns their positions.
    const std::vector<std::uint32_t>& repeat(std::uint32_t position, std::uint32_t parent, Tracer& tracer);

private:
    /// A trace of the earlier reading, with `new_end` in place of its last steps, `old_end`.
    Trace rejoined(const Trace& trace, const Trace& old_end, const Trace& new_end);

    Sections& sections_;
    SymbolWriter& symbols_;
    const Sections* earlier_;
    const RootSymbols* earlier_symbols_;
    std::size_t next_ = 0;
    Section* open_ = nullptr;
    std::size_t upsets_ = 0;  ///< When that began.
    std::vector<std::uint32_t> repeated_;
    std::unordered_map<const TraceStep*, Trace> rejoined_;
};

}  // namespace extkit
