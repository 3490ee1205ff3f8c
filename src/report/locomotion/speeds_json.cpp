#include "base/json_writer.hpp"
#include "report/locomotion/speeds.hpp"

namespace extkit {
namespace {

void write_grip(JsonWriter& json, const std::optional<Grip>& grip, std::string_view fitting_name,
                const std::optional<StockSpeed>& stock) {
    json.field("grip", grip ? std::optional(grip->share) : std::nullopt)
        .field(fitting_name, grip ? std::optional(grip->fitting) : std::nullopt)
        .field("own_clip", grip && grip->own_clip);
    if (!stock) {
        json.field("stock", std::optional<double>());
        return;
    }
    json.key("stock")
        .begin_object()
        .field("speed", stock->speed)
        .field("animation", stock->animation)
        .field("rate", stock->rate)
        .end_object();
}

void write(JsonWriter& json, const GaitSpeed& row) {
    json.begin_object()
        .field("method", to_string(row.method))
        .field("mode", to_string(row.mode))
        .field("speed", row.speed)
        .field("metres_per_second", metres_per_second(row.speed))
        .field("animation", row.animation)
        .field("turn", row.turn)
        .field("scale", row.scale.value)
        .field("scale_source", to_string(row.scale.source))
        .field("clip", row.scale.clip.empty() ? std::nullopt : std::optional(row.scale.clip))
        .field("rate", row.rate)
        .field("default", !row.animation.has_value());
    write_grip(json, row.grip, "fitting_animation", row.stock);
    json.end_object();
}

void write(JsonWriter& json, const StrafeSpeed& strafe) {
    const StrafeRow& row = strafe.row;
    json.begin_object()
        .field("direction", to_string(row.direction))
        .field("distance", row.distance)
        .field("mask", row.mask)
        .field("value", row.value)
        .field("speed", row.speed)
        .field("metres_per_second", metres_per_second(row.speed))
        .field("playback", row.playback)
        .field("upper", row.upper)
        .field("upper_scale", strafe.scales.upper.value)
        .field("upper_rate", strafe.upper_rate)
        .field("lower", row.lower)
        .field("lower_scale", strafe.scales.lower.value)
        .field("lower_rate", strafe.lower_rate);
    write_grip(json, strafe.grip, "fitting_playback", strafe.stock);
    json.end_object();
}

void write(JsonWriter& json, const VehicleSpeed& vehicle) {
    json.begin_object()
        .field("type", vehicle.type.empty() ? std::nullopt : std::optional(vehicle.type))
        .field("starting", vehicle.starting);
    for (const auto& ordered : vehicle.ordered) json.field(to_string(ordered.mode), ordered.speed);
    json.field("max_speed", vehicle.max_speed).field("turn", vehicle.turn).end_object();
}

template <typename Row>
void write(JsonWriter& json, std::string_view name, const std::vector<Row>& rows) {
    json.key(name).begin_array();
    for (const Row& row : rows) write(json, row);
    json.end_array();
}

}  // namespace

std::string speeds_json(std::span<const UnitSpeeds> units) {
    JsonWriter json(4);
    json.begin_object().key("units").begin_array();
    for (const UnitSpeeds& unit : units) {
        json.begin_object()
            .field("file", unit.file)
            .field("game", to_string(unit.game))
            .field("inherited", unit.inherited);
        write(json, "rows", unit.rows);
        write(json, "strafe", unit.strafe);
        json.field("injured", unit.injured).field("quadruped", unit.quadruped);
        write(json, "vehicle", unit.vehicles);
        json.field("speed_perk", unit.speed_perk)
            .field("body", unit.body.empty() ? std::nullopt : std::optional(unit.body));
        json.end_object();
    }
    return json.end_array().end_object().finish();
}

}  // namespace extkit
