#include "lsp/framing.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace extkit::lsp {
namespace {

constexpr std::string_view length_field = "Content-Length:";
constexpr std::string_view header_end = "\r\n\r\n";
constexpr std::size_t longest_header = 1024;

/// The last such field counts, since what precedes it may be the remains of a damaged message.
std::optional<std::size_t> length_in(std::string_view header) {
    const std::size_t field = lower(header).rfind(lower(length_field));
    if (field == std::string::npos) return std::nullopt;
    header.remove_prefix(field + length_field.size());
    const std::string_view digits = trim(header.substr(0, header.find('\r')));
    std::size_t length = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), length);
    if (error != std::errc() || end != digits.data() + digits.size() || length > FrameReader::largest_body)
        return std::nullopt;
    return length;
}

}  // namespace

std::string framed(std::string_view body) {
    return std::string(length_field).append(" ").append(std::to_string(body.size())).append(header_end).append(body);
}

void FrameReader::feed(std::string_view bytes) {
    bytes_.erase(0, taken_);
    taken_ = 0;
    bytes_ += bytes;
}

bool FrameReader::read_header() {
    while (!body_length_) {
        const std::string_view rest = std::string_view(bytes_).substr(taken_);
        const std::size_t end = rest.find(header_end);
        if (end == std::string_view::npos) {
            taken_ += rest.size() - std::min(rest.size(), longest_header);
            return false;
        }
        body_length_ = length_in(rest.substr(0, end));
        taken_ += end + header_end.size();
    }
    return true;
}

std::optional<std::string> FrameReader::next() {
    if (!read_header() || bytes_.size() - taken_ < *body_length_) return std::nullopt;
    std::string body = bytes_.substr(taken_, *body_length_);
    taken_ += body.size();
    body_length_.reset();
    return body;
}

}  // namespace extkit::lsp
