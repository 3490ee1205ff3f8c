#pragma once

// Documents to the models of movement. A unit's blocks may stand at the top level, as in a template, or in the outer
// block of a `.def` or a breed. The results own their data, and every function may run on many threads at once.

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"
#include "extkit/model/foot_unit.hpp"
#include "extkit/model/vehicle.hpp"

namespace extkit {

/// The foot chassis and the vitality of a document, with every As taken as 1. Having no foot chassis is an error.
[[nodiscard]] Loaded<FootUnit> load_foot_unit(const Document& document);

/// The same, with As from the game's data: a strafe row takes it from the sequences that it names, and each other row
/// of a soldier from the clip that it usually plays in `game`.
[[nodiscard]] Loaded<FootUnit> load_foot_unit(const Document& document, const AnimationList& animations, Game game);

/// One chassis for each type other than "foot" that the document names; none if it is not a vehicle.
[[nodiscard]] Loaded<std::vector<VehicleChassis>> load_vehicle_chassis(const Document& document, Game game);

/// The sequences and blends of a document's `{animation}` blocks.
[[nodiscard]] Loaded<AnimationList> load_animations(const Document& document);

/// The soldiers' list, `properties/animation/human/human_anm.ext`. It is empty if no layer has that file.
[[nodiscard]] Loaded<AnimationList> load_animations(const Workspace& workspace);

/// The perks of a breed. Levels such as "150%" are looked up in `set/ability/`, and read as they are spelt where the
/// workspace lacks that. A `veterancy` above 0 adds the bonuses of that level.
[[nodiscard]] Loaded<Perks> load_perks(const Document& breed, const Workspace& workspace, int veterancy = 0);

/// The factor of each terrain, by its name in lower case.
using TerrainFactors = std::map<std::string, double, std::less<>>;

/// The terrains of one profile of `set/pather.set`. Empty if the workspace lacks the file or the profile.
[[nodiscard]] Loaded<TerrainFactors> load_terrain(const Workspace& workspace, std::string_view profile);

}  // namespace extkit
