#include "lsp/uri.hpp"

#include <charconv>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"

namespace extkit::lsp {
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
    std::string uri = path.starts_with("//") ? "file:" : path.starts_with('/') ? "file://" : "file:///";
    for (const char c : path) {
        const bool is_plain = is_word_byte(c) || std::string_view("/-.~:").find(c) != std::string_view::npos;
        uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return uri;
}

}  // namespace extkit::lsp
