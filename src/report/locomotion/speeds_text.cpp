#include <utility>

#include <fmt/format.h>

#include "base/numbers.hpp"
#include "load/locomotion/grip.hpp"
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
    bool stock = false;

    void note(const AnimationScale& scale) {
        rates = true;
        assumed = assumed || scale.source == ScaleSource::assumed;
        usual = usual || scale.source == ScaleSource::usual_clip;
    }

    [[nodiscard]] std::string text() const {
        std::string lines;
        if (rates) lines += "rate = km/h / A * As is how fast the clip plays; a strafe row has playback * As.\n";
        if (stock) {
            lines +=
                "stock is the lowest layer. grip is how fast the feet move, as a share of the ground speed, if\n"
                "those of stock keep up (inferred).\n";
        }
        if (usual) lines += "Which clip a row usually plays is inferred; --sequence picks another.\n";
        if (assumed) lines += assumed_scale_remark;
        if (built_in) lines += "A default row is not written, so the unit moves at the engine's own speed.\n";
        return lines;
    }
};

/// A table whose `stock` and `grip` columns are left out if there is nothing to compare with.
class ComparingTable {
public:
    ComparingTable(std::vector<Table::Column> columns, bool compares)
        : columns_(std::move(columns)), compares_(compares) {}

    void add_row(std::vector<std::string> cells) { rows_.push_back(std::move(cells)); }

    [[nodiscard]] std::string text(bool colour) const {
        Table table(shown(columns_));
        for (const std::vector<std::string>& cells : rows_) table.add_row(shown(cells));
        return table.text(colour, indent);
    }

private:
    template <typename T>
    [[nodiscard]] std::vector<T> shown(const std::vector<T>& all) const {
        std::vector<T> kept;
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (compares_ || (columns_[i].title != "stock" && columns_[i].title != "grip")) kept.push_back(all[i]);
        }
        return kept;
    }

    std::vector<Table::Column> columns_;
    bool compares_;
    std::vector<std::vector<std::string>> rows_;
};

std::string grip_cell(const std::optional<Grip>& grip) {
    return grip ? cell(grip->share) : "-";
}

/// A sentence for each row that slides, or one for all if none does.
std::string grip_verdict(const UnitSpeeds& unit) {
    std::string lines;
    bool is_known = false;
    const auto judge = [&](const std::string& name, const std::optional<Grip>& grip, std::string_view column) {
        is_known = is_known || grip;
        if (!grip || !is_sliding(grip->share)) return;
        lines += grip->own_clip ? fmt::format("  {}: the mod brings its own clip, so its grip says nothing.\n", name)
                                : fmt::format("  {}: {}; {} = {} fixes it.\n", name, grip_in_words(grip->share), column,
                                              short_number(grip->fitting));
    };
    for (const GaitSpeed& row : unit.rows)
        judge(fmt::format("{}.{}", to_string(row.method), to_string(row.mode)), row.grip, "A");
    for (const StrafeSpeed& each : unit.strafe) {
        judge(fmt::format("strafe {} under {} m", to_string(each.row.direction), short_number(each.row.distance)),
              each.grip, "playback");
    }
    if (!is_known) return {};
    return lines.empty() ? "  The feet keep up with the ground: no grip is more than a quarter off.\n\n" : lines + '\n';
}

std::string gait_table(const UnitSpeeds& unit, Legend& legend, bool colour) {
    ComparingTable table({{"method"},
                          {"mode"},
                          {"km/h", right},
                          {"stock", right},
                          {"m/s", right},
                          {"turn deg/s", right},
                          {"A", right},
                          {"stock", right},
                          {"As", right},
                          {"rate", right},
                          {"stock", right},
                          {"grip", right},
                          {"As from"}},
                         has_stock(unit));
    for (const GaitSpeed& row : unit.rows) {
        const bool written = row.animation.has_value();
        if (written) legend.note(row.scale);
        legend.built_in = legend.built_in || !written;
        const StockSpeed stock = row.stock.value_or(StockSpeed{});
        table.add_row({std::string(to_string(row.method)), std::string(to_string(row.mode)), cell(row.speed),
                       row.stock ? cell(stock.speed) : "-", cell(metres_per_second(row.speed)), turn_cell(row.turn),
                       cell(row.animation), cell(stock.animation), written ? cell(row.scale.value) : "-",
                       cell(row.rate, 3), cell(stock.rate, 3), grip_cell(row.grip),
                       written ? source_text(row.scale) : "(default row)"});
    }
    return table.text(colour);
}

std::string strafe_table(const UnitSpeeds& unit, Legend& legend, bool colour) {
    ComparingTable table({{"strafe"},
                          {"under m", right},
                          {"mask", right},
                          {"value", right},
                          {"km/h", right},
                          {"stock", right},
                          {"m/s", right},
                          {"grip", right},
                          {"rate", right},
                          {"upper"},
                          {"rate", right},
                          {"lower"}},
                         has_stock(unit));
    for (const StrafeSpeed& each : unit.strafe) {
        const StrafeRow& row = each.row;
        if (!row.upper.empty()) legend.note(each.scales.upper);
        if (!row.lower.empty()) legend.note(each.scales.lower);
        table.add_row({std::string(to_string(row.direction)), short_number(row.distance), std::to_string(row.mask),
                       std::to_string(row.value), cell(row.speed), each.stock ? cell(each.stock->speed) : "-",
                       cell(metres_per_second(row.speed)), grip_cell(each.grip), cell(each.upper_rate, 3), row.upper,
                       cell(each.lower_rate, 3), row.lower});
    }
    return table.text(colour);
}

std::string foot_text(const UnitSpeeds& unit, Legend& legend, bool colour) {
    std::string text = styled(printable(unit.file), Style::bold, colour);
    if (unit.inherited) text += " (inherited)";
    if (unit.quadruped) text += " (quadruped)";
    text += '\n';
    if (!unit.body.empty()) text += fmt::format("  The chassis is that of {} (inferred).\n", printable(unit.body));
    if (unit.speed_perk) {
        text += fmt::format("  Speeds, turn rates and playback rates include a speed perk of {}.\n\n",
                            short_number(*unit.speed_perk));
    }
    legend.stock = legend.stock || has_stock(unit);
    if (!unit.rows.empty()) text += gait_table(unit, legend, colour) + '\n';
    if (!unit.strafe.empty()) text += strafe_table(unit, legend, colour) + '\n';
    text += grip_verdict(unit);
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
