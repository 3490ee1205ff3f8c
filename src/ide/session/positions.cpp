#include "ide/session/positions.hpp"

#include <algorithm>
#include <bit>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace extkit::ide {
namespace {

std::size_t units_of(std::size_t width) {
    return width == 4 ? 2 : 1;
}

}  // namespace

Positions::Positions(std::string_view bytes) : bytes_(bytes), is_utf8_(is_utf8(bytes)) {
    line_starts_.push_back(static_cast<std::uint32_t>(bytes.starts_with(utf8_mark) ? utf8_mark.size() : 0));
    std::uint32_t surplus = 0;
    for (std::uint32_t at = line_starts_.front(); at < bytes.size();) {
        const char first = bytes[at];
        const std::size_t width = width_at(at);
        at += static_cast<std::uint32_t>(width);
        if (width > 1) wide_.push_back({at, surplus += static_cast<std::uint32_t>(width - units_of(width))});
        if (first == '\n' || (first == '\r' && bytes.substr(at, 1) != "\n")) line_starts_.push_back(at);
    }
}

std::size_t Positions::width_at(std::size_t offset) const {
    return is_ascii(bytes_[offset]) || !is_utf8_ ? 1 : std::countl_one(static_cast<unsigned char>(bytes_[offset]));
}

std::size_t Positions::units_before(std::size_t offset) const {
    const auto later = std::ranges::upper_bound(wide_, offset, {}, &Wide::end);
    return offset - (later == wide_.begin() ? 0 : later[-1].surplus);
}

std::uint32_t Positions::offset(Position position) const {
    const std::uint32_t row = position.line;
    std::size_t at = row < line_starts_.size() ? line_starts_[row] : bytes_.size();
    for (std::size_t left = position.character; at < bytes_.size() && !is_line_end(bytes_[at]);) {
        const std::size_t width = width_at(at);
        if (units_of(width) > left) break;
        left -= units_of(width);
        at += width;
    }
    return static_cast<std::uint32_t>(at);
}

std::uint32_t Positions::line(std::size_t offset) const {
    const auto later = std::upper_bound(line_starts_.begin() + 1, line_starts_.end(), offset);
    return static_cast<std::uint32_t>(later - line_starts_.begin() - 1);
}

Position Positions::position(std::size_t offset) const {
    offset = std::clamp<std::size_t>(offset, line_starts_.front(), bytes_.size());
    return {line(offset), static_cast<std::uint32_t>(units_before(offset) - units_before(line_start(offset)))};
}

Range Positions::range(std::size_t start, std::size_t end) const {
    return {position(start), position(end)};
}

Range Positions::range(const Location& location) const {
    std::size_t end = location.offset;
    for (std::uint32_t i = 0; i < location.length && end < bytes_.size(); ++i) end += width_at(end);
    return range(location.offset, end);
}

}  // namespace extkit::ide
