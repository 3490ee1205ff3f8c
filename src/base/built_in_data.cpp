#include "base/built_in_data.hpp"

namespace extkit {
namespace {

// Defines `data_files`. It is written by tools/cmake/embed.cmake.
#include "built_in_data.inc"

}  // namespace

std::span<const DataFile> built_in_data() {
    return data_files;
}

std::string_view built_in_text(std::string_view name) {
    for (const DataFile& file : data_files) {
        if (file.name == name) return file.text;
    }
    return {};
}

}  // namespace extkit
