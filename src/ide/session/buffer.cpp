#include "ide/session/buffer.hpp"

#include <algorithm>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "extkit/document/workspace.hpp"
#include "ide/session/positions.hpp"

namespace extkit::ide {

void Buffer::apply(const TextChange& change) {
    was_edited = true;
    if (!change.range) {
        text = change.text;
        return;
    }
    const Positions positions(text);
    const std::uint32_t start = positions.offset(change.range->start);
    const std::uint32_t end = std::max(start, positions.offset(change.range->end));
    text.replace(start, end - start, change.text);
}

void Buffer::learn_encoding() {
    const std::string saved = read_from_disk(path, Limits().file_bytes).bytes;
    encoding = saved.starts_with(utf8_mark)                         ? Encoding::utf8_with_mark
               : is_utf8(saved) || !wide_encoding_of(saved).empty() ? Encoding::utf8
                                                                    : Encoding::windows1251;
}

std::string Buffer::bytes() const {
    if (encoding == Encoding::utf8_with_mark && !text.starts_with(utf8_mark)) return std::string(utf8_mark) + text;
    if (encoding == Encoding::windows1251) {
        // Bytes that happen to be UTF-8 as well would be counted as fewer characters than the editor shows.
        if (auto encoded = to_windows1251(text); encoded && !is_utf8(*encoded)) return std::move(*encoded);
    }
    return text;
}

}  // namespace extkit::ide
