#pragma once

#include <string_view>
#include <vector>

namespace extkit {

/// Views of the `name` of each.
template <typename Named>
std::vector<std::string_view> names_of(const std::vector<Named>& all) {
    std::vector<std::string_view> names;
    names.reserve(all.size());
    for (const Named& named : all) names.emplace_back(named.name);
    return names;
}

}  // namespace extkit
