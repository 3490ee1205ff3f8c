#pragma once

// The protocol's envelope: header lines, an empty line, and a body of `Content-Length` bytes.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace extkit::lsp {

std::string framed(std::string_view body);

/// Splits a stream into message bodies. It skips whatever is not a valid header, and so resynchronises after any
/// damage.
class FrameReader {
public:
    /// Room for the largest file that is read, with its escapes.
    static constexpr std::size_t largest_body = 512U << 20U;

    void feed(std::string_view bytes);

    /// The next body, if all of it has come.
    std::optional<std::string> next();

private:
    bool read_header();

    std::string bytes_;
    std::size_t taken_ = 0;
    std::optional<std::size_t> body_length_;
};

}  // namespace extkit::lsp
