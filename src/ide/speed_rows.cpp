#include "ide/speed_rows.hpp"

#include <map>

#include <fmt/format.h>

#include "base/numbers.hpp"
#include "document/edit/columns.hpp"
#include "extkit/load/locomotion.hpp"
#include "extkit/load/speeds.hpp"
#include "ide/features.hpp"
#include "ide/markdown.hpp"
#include "load/locomotion/grip.hpp"
#include "load/locomotion/locomotion.hpp"
#include "load/locomotion/unit.hpp"

namespace extkit::ide {
namespace {

std::string speed_text(double kilometres_per_hour) {
    return fmt::format("{} km/h = **{} m/s**", short_number(kilometres_per_hour),
                       short_number(metres_per_second(kilometres_per_hour)));
}

std::string scale_source(const AnimationScale& scale) {
    if (scale.source == ScaleSource::assumed) return "As is taken as 1, since its clip is not known.";
    return fmt::format("As is that of {}{}.", inline_code(scale.clip),
                       scale.source == ScaleSource::usual_clip ? ", the clip that this row usually plays" : "");
}

std::string describe(const GaitRow& row, const AnimationScale& scale) {
    const std::string text = fmt::format("{}, turning {}°/s\n\n", speed_text(row.speed), short_number(row.turn));
    const std::optional<double> rate = playback_rate(row, scale.value);
    if (!rate) return text + "There is no playback rate, since A is not above 0.";
    return text + fmt::format("Playback rate **{}** = S / A × As = {} / {} × {}\n\n{}", short_number(*rate),
                              short_number(row.speed), short_number(row.animation), short_number(scale.value),
                              scale_source(scale));
}

std::string describe(const StrafeRow& row, const StrafeScales& scales) {
    std::string text = fmt::format("{}, on paths under {} m", speed_text(row.speed), short_number(row.distance));
    for (const auto& [part, scale] : {std::pair("torso", scales.upper), std::pair("legs", scales.lower)}) {
        if (const std::optional<double> rate = playback_rate(row, scale.value)) {
            text += fmt::format("\n\nPlayback rate of the {} **{}** = playback × As = {} × {}. {}", part,
                                short_number(*rate), short_number(row.playback), short_number(scale.value),
                                scale_source(scale));
        }
    }
    return text;
}

/// The scales of the unit that the file belongs to. A row elsewhere, as in an actor, has none.
std::optional<FootUnit> unit_of(View& view) {
    Reader reader(view.document());
    return read_foot_unit(reader, unit_block(view.document()), load_animations(view.mod.workspace()).value,
                          view.mod.workspace().game());
}

std::string describe_grip(const std::optional<Grip>& grip, std::string_view column) {
    if (!grip) return {};
    const std::string share = short_number(grip->share);
    if (share == "1") return "\n\nGrip **1**: the feet keep up with the ground as they do in the game.";
    return fmt::format("\n\nGrip **{}**: {}. With {} = {} they would keep up{}.", share, grip_in_words(grip->share),
                       column, short_number(grip->fitting),
                       grip->own_clip ? ", unless the mod's own clip is made for this" : "");
}

/// The rows beside those of the lowest layer, as `extkit speeds` has them.
UnitSpeeds compared_speeds(View& view) {
    if (view.mod.store().layer_count() < 2) return {};
    const Workspace& workspace = view.mod.workspace();
    const SpeedTable table =
        load_speeds(workspace, view.document(), {.animations = load_animations(workspace).value}).value;
    return table.units().empty() ? UnitSpeeds() : table.units().front();
}

std::string grip_of(View& view, const GaitRow& row) {
    for (const GaitSpeed& each : compared_speeds(view).rows) {
        if (each.method == row.method && each.mode == row.mode) return describe_grip(each.grip, "A");
    }
    return {};
}

std::string grip_of(View& view, const StrafeRow& row) {
    for (const StrafeSpeed& each : compared_speeds(view).strafe) {
        if (each.row.origin == row.origin) return describe_grip(each.grip, "playback");
    }
    return {};
}

}  // namespace

std::string describe_speed_row(View& view, Node block) {
    const std::span<const edit::Column> shape = edit::RowShapes(view.document().root()).of(block);
    const auto column = [&](std::string_view name) { return block.value(edit::find_column(shape, name)).number(); };
    if (shape.empty() || !column("speed")) return {};
    const auto has = [&](std::string_view name) {
        return edit::find_column(shape, name) < shape.size() && column(name);
    };
    const bool is_gait = has("animation") && has("turn");
    if (!is_gait && !(has("distance") && has("playback"))) return speed_text(*column("speed"));

    const FootUnit unit = unit_of(view).value_or(FootUnit{});
    for (const GaitRow& row : unit.chassis.rows) {
        if (row.origin == block.id()) return describe(row, unit.scales.at(row.method, row.mode)) + grip_of(view, row);
    }
    for (std::size_t i = 0; i < std::min(unit.chassis.strafe.size(), max_strafe_rows); ++i) {
        const StrafeRow& row = unit.chassis.strafe[i];
        if (row.origin == block.id()) return describe(row, unit.scales.strafe[i]) + grip_of(view, row);
    }
    if (is_gait)
        return describe(GaitRow{.speed = *column("speed"), .animation = *column("animation"), .turn = *column("turn")},
                        {});
    return describe(
        StrafeRow{.distance = *column("distance"), .speed = *column("speed"), .playback = *column("playback")}, {});
}

std::vector<Hint> hints(View& view, std::optional<Range> range) {
    const std::uint32_t start = range ? view.positions.offset(range->start) : 0;
    const std::size_t end = range ? view.positions.offset(range->end) : view.syntax().text.size();
    const edit::RowShapes shapes(view.document().root());
    // A value that is passed to a macro may fill several columns; the first names it.
    std::map<std::uint32_t, std::string_view> labels;
    for (std::uint32_t id = 1; id < view.tree().nodes.size(); ++id) {
        const Node block = view.document().node(id);
        const std::span<const edit::Column> shape = shapes.of(block);
        for (std::size_t i = 0; shape.size() > 1 && i < shape.size() && block.value(i); ++i) {
            const detail::Provenance place = detail::place_of(block.value(i));
            if (place.file != view.parsed.get() || place.offset < start || place.offset > end) continue;
            // A named argument says what it is already.
            const std::uint32_t token = tokens_before(view.syntax(), place.offset);
            if (token < view.syntax().tokens.size() && view.syntax().tokens[token].offset == place.offset)
                labels.try_emplace(place.offset, shape[i].name);
        }
    }
    std::vector<Hint> found;
    found.reserve(labels.size());
    for (const auto& [offset, name] : labels) found.push_back({view.positions.position(offset), std::string(name)});
    return found;
}

}  // namespace extkit::ide
