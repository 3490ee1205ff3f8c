#include "load/locomotion/locomotion.hpp"

#include "base/text.hpp"
#include "diagnostics/rules/locomotion.hpp"
#include "diagnostics/source_file.hpp"
#include "load/locomotion/animations.hpp"
#include "load/locomotion/foot_chassis.hpp"
#include "load/locomotion/unit.hpp"
#include "load/locomotion/vehicle_chassis.hpp"
#include "load/locomotion/vitality.hpp"

namespace extkit {
namespace {

void take_scales(FootUnit& unit, Node parent, const AnimationList& animations, Game game) {
    if (is_soldier(parent).value_or(!unit.chassis.quadruped)) take_usual_scales(unit.scales, animations, game);
    for (std::size_t i = 0; i < unit.chassis.strafe.size(); ++i) {
        const StrafeRow& row = unit.chassis.strafe[i];
        unit.scales.strafe.at(i) = {animations.scale_of(row.upper).value_or(AnimationScale{}),
                                    animations.scale_of(row.lower).value_or(AnimationScale{})};
    }
}

}  // namespace

std::optional<FootUnit> read_foot_unit(Reader& reader, Node parent, const AnimationList& animations, Game game) {
    std::optional<FootChassis> chassis = read_foot_chassis(reader, parent);
    if (!chassis) return std::nullopt;
    FootUnit unit{.chassis = std::move(*chassis),
                  .vitality = read_vitality(reader, parent, std::nullopt).value_or(Vitality{}),
                  .pather = lower(parent["patherid"].value(0).text())};
    if (!animations.speeds.empty()) take_scales(unit, parent, animations, game);
    return unit;
}

Loaded<FootUnit> load_foot_unit(const Document& document) {
    return load_foot_unit(document, {}, Game::as2);
}

Loaded<FootUnit> load_foot_unit(const Document& document, const AnimationList& animations, Game game) {
    Reader reader(document);
    std::optional<FootUnit> unit = read_foot_unit(reader, unit_block(document), animations, game);
    Loaded<FootUnit> loaded = reader.finish(unit.value_or(FootUnit{}));
    if (!unit && loaded.ok()) {
        loaded.findings.push_back(make_finding(locomotion_rule("no-chassis"), {.file = document.file()},
                                               "there is no `{Chassis \"foot\"}` in this file"));
    }
    return loaded;
}

Loaded<std::vector<VehicleChassis>> load_vehicle_chassis(const Document& document, Game game) {
    Reader reader(document);
    return reader.finish(read_vehicle_chassis(reader, unit_block(document), game));
}

}  // namespace extkit
