#include "ide/session/archive_uris.hpp"

#include <utility>

#include "base/text.hpp"
#include "base/uri.hpp"

namespace extkit::ide {
namespace {

constexpr std::string_view file_scheme = "file:";

std::string without_scheme(std::string_view path) {
    const std::string uri = uri_of_path(path);
    return uri.starts_with(file_scheme) ? uri.substr(file_scheme.size()) : uri;
}

}  // namespace

std::string archive_uri(const PackedFile& file) {
    return concat({archive_scheme, ":", without_scheme(file.name), "?", without_scheme(file.anchor)});
}

std::optional<PackedFile> read_archive_uri(std::string_view uri) {
    const std::size_t query = uri.find('?');
    if (!uri.starts_with(concat({archive_scheme, ":"})) || query == std::string_view::npos) return std::nullopt;
    std::optional<std::string> name =
        path_of_uri(concat({file_scheme, uri.substr(0, query).substr(archive_scheme.size() + 1)}));
    if (!name) return std::nullopt;
    return PackedFile{path_of_uri(concat({file_scheme, uri.substr(query + 1)})).value_or(""), std::move(*name)};
}

}  // namespace extkit::ide
