#include "diagnostics/apply_edits.hpp"

namespace extkit {

std::optional<std::string> apply_edits(std::string_view bytes, std::span<const Edit> edits) {
    std::string result;
    result.reserve(bytes.size());
    std::size_t done = 0;
    for (const Edit& edit : edits) {
        if (edit.offset < done || edit.offset > bytes.size() || edit.length > bytes.size() - edit.offset) {
            return std::nullopt;
        }
        result.append(bytes.substr(done, edit.offset - done)).append(edit.replacement);
        done = std::size_t{edit.offset} + edit.length;
    }
    result.append(bytes.substr(done));
    return result;
}

}  // namespace extkit
