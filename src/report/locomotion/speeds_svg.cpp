#include <algorithm>

#include "base/numbers.hpp"
#include "load/locomotion/grip.hpp"
#include "report/locomotion/speeds.hpp"
#include "report/output/svg.hpp"

namespace extkit {
namespace {

constexpr double width = 820;
constexpr double margin = 20;
constexpr double plot_left = 200;
constexpr double plot_width = 430;
constexpr double row_height = 20;
constexpr double group_gap = 8;
// What a comparison with the lowest layer adds.
constexpr double stock_label_width = 70;
constexpr double grip_width = 50;
constexpr double verdict_width = 110;
constexpr double stock_height = 6;

struct Bar {
    std::string group;
    std::string label;
    double speed = 0;
    std::string_view colour;
    std::string remark;
    std::optional<double> rate;
    bool hollow = false;
    std::optional<StockSpeed> stock;
    std::optional<Grip> grip;
    bool slides = false;
};

void add_comparison(Bar& bar, const std::optional<StockSpeed>& stock, const std::optional<Grip>& grip,
                    std::string_view column) {
    bar.stock = stock;
    bar.grip = grip;
    if (!grip || !is_sliding(grip->share)) return;
    bar.slides = !grip->own_clip;
    bar.remark =
        bar.slides ? "slides; " + std::string(column) + " = " + short_number(grip->fitting) + " fixes it" : "own clip";
}

std::vector<Bar> bars_of(const UnitSpeeds& unit) {
    std::vector<Bar> bars;
    for (const GaitSpeed& row : unit.rows) {
        const bool written = row.animation.has_value();
        bars.push_back({std::string(to_string(row.method)), std::string(to_string(row.mode)), row.speed,
                        palette::series(static_cast<std::size_t>(row.method)),
                        !written                                   ? "default"
                        : row.scale.source == ScaleSource::assumed ? "As assumed"
                                                                   : "",
                        row.rate, !written});
        add_comparison(bars.back(), row.stock, row.grip, "A");
    }
    for (const StrafeSpeed& each : unit.strafe) {
        bars.push_back({"strafe",
                        std::string(to_string(each.row.direction)) + " < " + short_number(each.row.distance, 1) + " m",
                        each.row.speed, palette::purple,
                        each.scales.lower.source == ScaleSource::assumed ? "As assumed" : "", each.lower_rate});
        add_comparison(bars.back(), each.stock, each.grip, "playback");
    }
    for (const VehicleSpeed& vehicle : unit.vehicles) {
        const std::string group = vehicle.type.empty() ? "vehicle" : vehicle.type;
        for (const auto& ordered : vehicle.ordered) {
            bars.push_back({group, std::string(to_string(ordered.mode)), ordered.speed, palette::red});
        }
        bars.push_back({group, "max", vehicle.max_speed, palette::muted, "direct control"});
    }
    return bars;
}

/// A long path loses its start, since its end distinguishes units.
std::string heading_of(const UnitSpeeds& unit) {
    const std::string suffix = unit.inherited    ? " (inherited)"
                               : unit.speed_perk ? " (speed perk " + short_number(*unit.speed_perk) + ")"
                                                 : "";
    std::string_view path = unit.file;
    std::string heading = unit.file + suffix;
    while (text_width(heading, 14) > width - 2 * margin && path.find('/', 1) != std::string_view::npos) {
        path.remove_prefix(path.find('/', 1));
        heading = "..." + std::string(path) + suffix;
    }
    return fitted_text(heading, width - 2 * margin, 14);
}

/// Draws units one below the other, all on one scale.
class Chart {
public:
    Chart(double fastest, bool compares) : fastest_(fastest), step_(tick_step(fastest, 8)), compares_(compares) {}

    void add(const UnitSpeeds& unit, const std::vector<Bar>& bars) {
        svg_.text(margin, y_ += 30, heading_of(unit), {.size = 14, .bold = true});
        y_ += 24;
        draw_axis(bars, unit);
        for (std::size_t i = 0; i < bars.size(); ++i) {
            if (starts_group(bars, i)) {
                y_ += group_gap;
                svg_.text(margin, y_ + 14, fitted_text(bars[i].group, 100), {.bold = true});
            }
            draw_bar(bars[i]);
            y_ += height_of(bars[i]);
        }
    }

    std::string finish() {
        if (y_ == 0) svg_.text(margin, y_ += 30, "No units", {.size = 14});
        if (compares_) {
            y_ += 28;
            svg_.rect(plot_left, y_ - 7, 24, stock_height - 1, {.fill = palette::muted, .opacity = 0.6});
            svg_.text(
                plot_left + 32, y_,
                "Stock, the lowest layer. Grip is how fast the feet move, as a share of the ground speed (inferred).",
                {.size = 11, .fill = palette::muted});
        }
        return svg_.finish(compares_ ? width + stock_label_width + grip_width + verdict_width : width, y_ + margin,
                           "Ground speeds in km/h");
    }

private:
    static bool starts_group(const std::vector<Bar>& bars, std::size_t i) {
        return i == 0 || bars[i].group != bars[i - 1].group;
    }

    static double height_of(const Bar& bar) { return row_height + (bar.stock ? stock_height : 0); }

    [[nodiscard]] double rate_right() const {
        return plot_left + plot_width + 90 + (compares_ ? stock_label_width : 0);
    }
    [[nodiscard]] double grip_right() const { return rate_right() + (compares_ ? grip_width : 0); }
    [[nodiscard]] double x_of(double speed) const { return plot_left + std::max(speed, 0.0) / fastest_ * plot_width; }

    void draw_axis(const std::vector<Bar>& bars, const UnitSpeeds& unit) {
        double height = 0;
        for (std::size_t i = 0; i < bars.size(); ++i)
            height += height_of(bars[i]) + (starts_group(bars, i) ? group_gap : 0);
        for (int tick = 0; tick <= 8 && tick * step_ <= fastest_; ++tick) {
            const double x = x_of(tick * step_);
            svg_.line(x, y_ + 5, x, y_ + height, {.stroke = palette::grid});
            svg_.text(x, y_, short_number(tick * step_),
                      {.size = 11, .fill = palette::muted, .anchor = Svg::Anchor::middle});
        }
        const Svg::Font heading{.size = 11, .fill = palette::muted, .anchor = Svg::Anchor::end};
        svg_.text(plot_left - 14, y_, "km/h", heading);
        if (is_on_foot(unit)) svg_.text(rate_right(), y_, "playback rate", heading);
        if (has_stock(unit)) svg_.text(grip_right(), y_, "grip", heading);
    }

    void draw_bar(const Bar& bar) {
        const double baseline = y_ + 14;
        const double end = x_of(bar.speed);
        svg_.text(plot_left - 8, baseline, fitted_text(bar.label, 100), {.anchor = Svg::Anchor::end});
        svg_.rect(plot_left, y_ + 3, end - plot_left, row_height - 6,
                  {.fill = bar.colour, .stroke = bar.hollow ? bar.colour : "", .opacity = bar.hollow ? 0.15 : 1});
        std::string label = short_number(bar.speed, 2);
        if (bar.stock) {
            const std::string stock = short_number(bar.stock->speed, 2);
            const std::string tooltip = "stock: " + stock + " km/h";
            svg_.rect(plot_left, y_ + row_height - 2, x_of(bar.stock->speed) - plot_left, stock_height - 1,
                      {.fill = palette::muted, .opacity = 0.6, .tooltip = tooltip});
            if (stock != label) label += " (stock " + stock + ")";
        }
        svg_.text(end + 5, baseline, label, {});
        if (bar.rate) svg_.text(rate_right(), baseline, fixed_number(*bar.rate, 2), {.anchor = Svg::Anchor::end});
        if (bar.grip) {
            svg_.text(
                grip_right(), baseline, fixed_number(bar.grip->share, 2),
                {.fill = bar.slides ? palette::red : palette::ink, .anchor = Svg::Anchor::end, .bold = bar.slides});
        }
        if (!bar.remark.empty()) {
            svg_.text(grip_right() + 10, baseline, bar.remark,
                      {.size = 11, .fill = bar.slides ? palette::red : palette::muted});
        }
    }

    Svg svg_;
    double fastest_;
    double step_;
    bool compares_;
    double y_ = 0;
};

}  // namespace

std::string speeds_svg(std::span<const UnitSpeeds> units) {
    std::vector<std::vector<Bar>> bars;
    double fastest = 1;
    for (const UnitSpeeds& unit : units) {
        for (const Bar& bar : bars.emplace_back(bars_of(unit)))
            fastest = std::max({fastest, bar.speed, bar.stock ? bar.stock->speed : 0});
    }
    Chart chart(fastest, std::ranges::any_of(units, has_stock));
    for (std::size_t i = 0; i < units.size(); ++i) chart.add(units[i], bars[i]);
    return chart.finish();
}

}  // namespace extkit
