#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/position_table.hpp"
#include "files/layers.hpp"

namespace extkit {

/// Files by their names, without their folders. For one thread at a time.
class NamesakeIndex {
public:
    explicit NamesakeIndex(std::span<const File* const> files);

    /// Sorted by path. Later calls leave it as it is.
    [[nodiscard]] std::span<const File* const> find(std::string_view name);

private:
    struct Group {
        std::string_view name;
        std::uint32_t first = 0;  ///< In `files_`.
        std::uint32_t count = 0;
        bool is_sorted = false;
    };

    std::vector<Group> groups_;
    PositionTable positions_;
    std::vector<const File*> files_;
};

}  // namespace extkit
