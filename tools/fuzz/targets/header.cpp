#include <algorithm>
#include <string_view>
#include <vector>

#include "check/rules/model/headers.hpp"
#include "fuzz/targets/support.hpp"
#include "fuzz/targets/targets.hpp"

namespace extkit::fuzz {

void fuzz_header(std::string_view input) {
    const std::vector<std::string_view> materials = mesh_materials(input);
    for (const std::string_view name : materials)
        require(!name.empty() && input.find(name) != std::string_view::npos, "a material's name is in the mesh");

    const std::vector<std::string_view> fewer = mesh_materials(input.substr(0, input.size() / 2));
    require(fewer.size() <= materials.size() && std::equal(fewer.begin(), fewer.end(), materials.begin()),
            "cutting a mesh short only loses its last materials");

    if (const auto header = dds_header(input))
        require(header->format.empty() || header->format.size() == 4, "a picture's format has four bytes or none");
}

}  // namespace extkit::fuzz
