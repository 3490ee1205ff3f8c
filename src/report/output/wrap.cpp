#include "report/output/wrap.hpp"

#include "base/text.hpp"

namespace extkit {

std::string wrapped(std::string_view text, std::size_t indent) {
    std::string lines;
    std::size_t column = indent;
    for (const std::string_view word : split(text, " ")) {
        if (column > indent) {
            const bool fits = column + 1 + word.size() <= page_width;
            lines += fits ? " " : '\n' + std::string(indent, ' ');
            column = fits ? column + 1 : indent;
        }
        lines += word;
        column += word.size();
    }
    return lines + '\n';
}

}  // namespace extkit
