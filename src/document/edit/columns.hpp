#pragma once

// The rows whose columns have names.

#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "extkit/document/document.hpp"

namespace extkit::edit {

struct Column {
    std::string_view name;
    bool takes_fraction = true;
    std::string_view drags;  ///< The column that must change in proportion.
};

/// The shapes of the known rows of one document.
class RowShapes {
public:
    explicit RowShapes(Node top);

    /// Empty if the block is no known row.
    [[nodiscard]] std::span<const Column> of(Node block) const;

private:
    std::unordered_map<std::uint32_t, std::span<const Column>> shapes_;
};

/// The index of the column with that name in any letter case, or `shape.size()`.
std::size_t find_column(std::span<const Column> shape, std::string_view name);

/// Each name once.
std::vector<std::string_view> column_names();

}  // namespace extkit::edit
