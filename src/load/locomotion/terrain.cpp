#include "base/text.hpp"
#include "extkit/load/locomotion.hpp"

namespace extkit {
namespace {

/// `{Terrain "swamp" 0.25 "water" 0.4 0}`: each name is followed by its factor, and perhaps by one for the AI.
void read_factors(Reader& reader, Node terrain, TerrainFactors& factors) {
    Node name;
    for (const Node value : terrain.values()) {
        if (!name) {
            if (!value.number()) name = value;
            continue;
        }
        if (const auto factor = reader.number(value)) factors[lower(name.text())] = *factor;
        name = {};
    }
}

}  // namespace

Loaded<TerrainFactors> load_terrain(const Workspace& workspace, std::string_view profile) {
    constexpr std::string_view path = "res:/set/pather.set";
    if (!workspace.contains(path)) return {};
    Reader reader(workspace.read(path));
    TerrainFactors factors;
    for (const Node block : reader.document().root()["pathers"].find("profile", profile).blocks()) {
        if (block.is("terrain")) read_factors(reader, block, factors);
    }
    return reader.finish(std::move(factors));
}

}  // namespace extkit
