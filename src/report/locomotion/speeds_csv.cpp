#include <utility>

#include "base/csv.hpp"
#include "base/numbers.hpp"
#include "report/locomotion/speeds.hpp"

namespace extkit {
namespace {

using Cells = std::vector<std::string>;

/// The cells that every kind of row has, then those that only some have.
const Cells& headings() {
    static const Cells cells = {"file", "method", "mode",     "speed", "metres_per_second", "animation",
                                "turn", "scale",  "rate",     "clip",  "default",           "distance",
                                "mask", "value",  "playback", "upper", "upper_rate",        "chassis"};
    return cells;
}

std::string csv_cell(std::optional<double> number) {
    return number ? full_number(*number) : std::string();
}

std::string line(const UnitSpeeds& unit, std::string_view method, std::string_view mode, double speed,
                 const Cells& rest) {
    Cells cells = {unit.file, std::string(method), std::string(mode), csv_cell(speed),
                   csv_cell(metres_per_second(speed))};
    cells.insert(cells.end(), rest.begin(), rest.end());
    cells.resize(headings().size());
    return csv_row(cells);
}

std::string line(const UnitSpeeds& unit, const GaitSpeed& row) {
    return line(unit, to_string(row.method), to_string(row.mode), row.speed,
                {csv_cell(row.animation), csv_cell(row.turn), csv_cell(row.scale.value), csv_cell(row.rate),
                 row.scale.clip, row.animation ? "false" : "true"});
}

/// The legs' sequence takes the columns of a gait's clip.
std::string line(const UnitSpeeds& unit, const StrafeSpeed& strafe) {
    const StrafeRow& row = strafe.row;
    return line(unit, "strafe", to_string(row.direction), row.speed,
                {"", "", csv_cell(strafe.scales.lower.value), csv_cell(strafe.lower_rate), row.lower, "false",
                 csv_cell(row.distance), std::to_string(row.mask), std::to_string(row.value), csv_cell(row.playback),
                 row.upper, csv_cell(strafe.upper_rate)});
}

std::string lines(const UnitSpeeds& unit, const VehicleSpeed& vehicle) {
    constexpr std::size_t shared_cells = 5;
    Cells rest = {"", csv_cell(vehicle.turn)};
    rest.resize(headings().size() - shared_cells);
    rest.back() = vehicle.type;
    std::string text;
    for (const auto& ordered : vehicle.ordered)
        text += line(unit, "vehicle", to_string(ordered.mode), ordered.speed, rest);
    return text + line(unit, "vehicle", "max", vehicle.max_speed, rest);
}

}  // namespace

std::string speeds_csv(std::span<const UnitSpeeds> units) {
    std::string text = csv_row(headings());
    for (const UnitSpeeds& unit : units) {
        for (const GaitSpeed& row : unit.rows) text += line(unit, row);
        for (const StrafeSpeed& row : unit.strafe) text += line(unit, row);
        for (const VehicleSpeed& vehicle : unit.vehicles) text += lines(unit, vehicle);
    }
    return csv_file(std::move(text));
}

}  // namespace extkit
