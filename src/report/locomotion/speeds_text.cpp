#include <fmt/format.h>

#include "base/numbers.hpp"
#include "report/locomotion/speeds.hpp"
#include "report/output/table.hpp"
#include "report/output/terminal.hpp"

namespace extkit {
namespace {

constexpr std::size_t indent = 2;
constexpr Align right = Align::right;

std::string cell(std::optional<double> number, int decimals = 2) {
    return number ? fixed_number(*number, decimals) : "-";
}

std::string turn_cell(std::optional<double> turn) {
    return turn ? short_number(*turn, 1) : "-";
}

/// What the lines under the tables have to explain.
struct Legend {
    bool rates = false;
    bool assumed = false;
    bool usual = false;
    bool built_in = false;

    void note(const AnimationScale& scale) {
        rates = true;
        assumed = assumed || scale.source == ScaleSource::assumed;
        usual = usual || scale.source == ScaleSource::usual_clip;
    }

    [[nodiscard]] std::string text() const {
        std::string lines;
        if (rates) lines += "rate = km/h / A * As is how fast the clip plays; a strafe row has playback * As.\n";
        if (usual) lines += "Which clip a row usually plays is inferred; --sequence picks another.\n";
        if (assumed) lines += assumed_scale_remark;
        if (built_in) lines += "A default row is not written, so the unit moves at the engine's own speed.\n";
        return lines;
    }
};

std::string gait_table(const UnitSpeeds& unit, Legend& legend, bool colour) {
    Table table({{"method"},
                 {"mode"},
                 {"km/h", right},
                 {"m/s", right},
                 {"turn deg/s", right},
                 {"A", right},
                 {"As", right},
                 {"rate", right},
                 {"As from"}});
    for (const GaitSpeed& row : unit.rows) {
        const bool written = row.animation.has_value();
        if (written) legend.note(row.scale);
        legend.built_in = legend.built_in || !written;
        table.add_row({std::string(to_string(row.method)), std::string(to_string(row.mode)), cell(row.speed),
                       cell(metres_per_second(row.speed)), turn_cell(row.turn), cell(row.animation),
                       written ? cell(row.scale.value) : "-", cell(row.rate, 3),
                       written ? source_text(row.scale) : "(default row)"});
    }
    return table.text(colour, indent);
}

std::string strafe_table(const UnitSpeeds& unit, Legend& legend, bool colour) {
    Table table({{"strafe"},
                 {"under m", right},
                 {"mask", right},
                 {"value", right},
                 {"km/h", right},
                 {"m/s", right},
                 {"rate", right},
                 {"upper"},
                 {"rate", right},
                 {"lower"}});
    for (const StrafeSpeed& each : unit.strafe) {
        const StrafeRow& row = each.row;
        if (!row.upper.empty()) legend.note(each.scales.upper);
        if (!row.lower.empty()) legend.note(each.scales.lower);
        table.add_row({std::string(to_string(row.direction)), short_number(row.distance), std::to_string(row.mask),
                       std::to_string(row.value), cell(row.speed), cell(metres_per_second(row.speed)),
                       cell(each.upper_rate, 3), row.upper, cell(each.lower_rate, 3), row.lower});
    }
    return table.text(colour, indent);
}

std::string foot_text(const UnitSpeeds& unit, Legend& legend, bool colour) {
    std::string text = styled(printable(unit.file), Style::bold, colour);
    if (unit.inherited) text += " (inherited)";
    if (unit.quadruped) text += " (quadruped)";
    text += '\n';
    if (!unit.rows.empty()) text += gait_table(unit, legend, colour) + '\n';
    if (!unit.strafe.empty()) text += strafe_table(unit, legend, colour) + '\n';
    if (const double injured = unit.injured.value_or(1); injured != 1) {
        text += fmt::format("  Below 30% of its health it moves at {} times these speeds.\n\n", short_number(injured));
    }
    return text;
}

/// One line a chassis, with the long file name last.
std::string vehicle_table(std::span<const UnitSpeeds> units, bool colour) {
    std::optional<Table> table;
    for (const UnitSpeeds& unit : units) {
        for (const VehicleSpeed& vehicle : unit.vehicles) {
            std::vector<Table::Column> columns = {{"rules"}, {"chassis"}};
            std::vector<std::string> cells = {std::string(to_string(unit.game)),
                                              vehicle.type.empty() ? "-" : vehicle.type};
            for (const auto& ordered : vehicle.ordered) {
                columns.push_back({std::string(to_string(ordered.mode)), right});
                cells.push_back(cell(ordered.speed, 1));
            }
            columns.insert(columns.end(), {{"max", right}, {"turn deg/s", right}, {"file"}});
            cells.insert(cells.end(), {cell(vehicle.max_speed, 1), cell(vehicle.turn, 1), unit.file});
            if (!table) table.emplace(std::move(columns));
            table->add_row(std::move(cells));
        }
    }
    if (!table) return {};
    return styled("Vehicles", Style::bold, colour) + ", in km/h; max is reached only under direct control\n" +
           table->text(colour, indent) + '\n';
}

}  // namespace

std::string speeds_text(std::span<const UnitSpeeds> units, bool colour) {
    Legend legend;
    std::string text;
    for (const UnitSpeeds& unit : units) {
        if (is_on_foot(unit)) text += foot_text(unit, legend, colour);
    }
    text += vehicle_table(units, colour);
    text += legend.text();
    if (text.ends_with("\n\n")) text.pop_back();
    return text;
}

}  // namespace extkit
