#pragma once

#include <span>
#include <string_view>

namespace extkit {

/// A file of `grammar/schema/`, which the build puts into the library. Its strings live as long as the program.
struct DataFile {
    std::string_view name;  ///< Without the extension.
    std::string_view text;
};

/// All of them, in the order of their names.
std::span<const DataFile> built_in_data();

/// The text of the file with that name, or an empty text if there is no such file.
std::string_view built_in_text(std::string_view name);

}  // namespace extkit
