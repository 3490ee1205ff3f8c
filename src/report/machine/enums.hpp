#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace extkit {

struct Enumeration {
    std::string_view type;   ///< Such as `State`.
    std::string_view table;  ///< The array of the names as they are written, such as `state_names`.
    std::vector<std::string_view> names;
};

/// A C++17 header with the enumerations in a namespace called after `name`. Any names become distinct identifiers.
std::string to_header(std::string_view name, std::span<const Enumeration> enumerations);

}  // namespace extkit
