#pragma once

// The URIs of archive entries, for an editor that asks the server for their text. Such a URI says all that is needed
// to find its entry, so it outlives the server.

#include <optional>
#include <string>
#include <string_view>

namespace extkit::ide {

inline constexpr std::string_view archive_scheme = "extkit-archive";

struct PackedFile {
    std::string anchor;  ///< Of the mod through which it was reached.
    std::string name;    ///< As findings give it: the archive's path, and the entry's below that.
};

std::string archive_uri(const PackedFile& file);

/// Nothing for any other URI.
std::optional<PackedFile> read_archive_uri(std::string_view uri);

}  // namespace extkit::ide
