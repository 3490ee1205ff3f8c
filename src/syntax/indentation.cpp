#include "syntax/indentation.hpp"

namespace extkit {

std::vector<Position> positions_of(const SyntaxTree& tree, std::size_t first, std::size_t last) {
    constexpr std::uint32_t tab_width = 4;
    std::vector<Position> positions;
    positions.reserve(last - first);
    Position current;
    for (std::size_t index = first; index < last; ++index) {
        const std::string_view gap = tree.gap_before(index);
        const auto last_end = gap.find_last_of("\r\n");
        current.first = index == 0 || last_end != std::string_view::npos;
        current.after_empty_line = current.first && gap.find('\n') != gap.rfind('\n');
        if (current.first) {
            ++current.line;
            current.indent = 0;
            for (const char c : gap.substr(last_end + 1)) {
                if (c == ' ') ++current.indent;
                if (c == '\t') current.indent += tab_width - current.indent % tab_width;
            }
        }
        positions.push_back(current);
    }
    return positions;
}

}  // namespace extkit
