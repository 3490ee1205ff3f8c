#include "base/uri.hpp"

#include <charconv>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

std::string decoded(std::string_view text) {
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned byte = 0;
        const char* const at = text.data() + i;
        const bool is_escape =
            *at == '%' && i + 2 < text.size() && std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3;
        bytes += is_escape ? static_cast<char>(byte) : *at;
        if (is_escape) i += 2;
    }
    return bytes;
}

bool starts_with_drive(std::string_view path) {
    return path.size() >= 2 && lower(path[0]) >= 'a' && lower(path[0]) <= 'z' && path[1] == ':';
}

}  // namespace

std::optional<std::string> path_of_uri(std::string_view uri) {
    constexpr std::string_view scheme = "file:";
    if (!same_name(uri.substr(0, scheme.size()), scheme)) return std::nullopt;
    std::string path = decoded(uri.substr(scheme.size()));
    if (path.starts_with("//localhost/")) path.erase(0, path.find('/', 2));
    if (path.starts_with("///")) path.erase(0, 2);
    if (!path.starts_with('/') || path.find('\0') != std::string::npos || !is_utf8(path)) return std::nullopt;
    return starts_with_drive(std::string_view(path).substr(1)) ? usual_windows_path(path.substr(1)) : path;
}

std::string uri_of_path(std::string_view path) {
    const auto is_plain = [](char c) { return is_word_byte(c) || c == '/' || c == '.' || c == '-' || c == '~'; };
    if (starts_with_drive(path) && path.substr(2).starts_with('/'))
        return concat({"file:///", path.substr(0, 2), percent_encoded(path.substr(2), is_plain)});
    return (path.starts_with("//")  ? "file:"
            : path.starts_with('/') ? "file://"
                                    : "") +
           percent_encoded(path, is_plain);
}

std::string percent_encoded(std::string_view text, bool (*is_plain)(char)) {
    std::string encoded;
    for (const char c : text)
        encoded += is_plain(c) ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    return encoded;
}

}  // namespace extkit
