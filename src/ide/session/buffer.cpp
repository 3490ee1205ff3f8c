#include "ide/session/buffer.hpp"

#include <algorithm>
#include <utility>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "extkit/document/workspace.hpp"
#include "ide/session/encodings.hpp"

namespace extkit::ide {

void Buffer::open(std::string first_text) {
    text = std::move(first_text);
    read_saved();
    is_misread = looks_misread(text, saved);
}

void Buffer::apply(const TextChange& change) {
    was_edited = true;
    if (change.range) {
        const Positions positions(text);
        const std::uint32_t start = positions.offset(change.range->start);
        const std::uint32_t end = std::max(start, positions.offset(change.range->end));
        text.replace(start, end - start, change.text);
    } else {
        text = change.text;
    }
    // Only the first text can raise the doubt, since later the user may have rewritten every foreign word.
    is_misread = is_misread && looks_misread(text, saved);
}

void Buffer::read_saved() {
    if (!is_packed) saved = read_from_disk(path, Limits().file_bytes).bytes;
    is_misread = is_misread && looks_misread(text, saved);
}

std::string Buffer::bytes() const {
    if (is_misread && !was_edited) return saved;
    const Encoding encoding = encoding_of(saved);
    if (encoding == Encoding::utf8_with_mark && !text.starts_with(utf8_mark)) return std::string(utf8_mark) + text;
    if (encoding == Encoding::windows1251) {
        // Bytes that happen to be UTF-8 as well would be counted as fewer characters than the editor shows.
        if (auto encoded = to_windows1251(text); encoded && !is_utf8(*encoded)) return std::move(*encoded);
    }
    return text;
}

}  // namespace extkit::ide
