#include <algorithm>

#include "base/numbers.hpp"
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

struct Bar {
    std::string group;
    std::string label;
    double speed = 0;
    std::string_view colour;
    std::string remark;
    std::optional<double> rate;
    bool hollow = false;
};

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
    }
    for (const StrafeSpeed& each : unit.strafe) {
        bars.push_back({"strafe",
                        std::string(to_string(each.row.direction)) + " < " + short_number(each.row.distance, 1) + " m",
                        each.row.speed, palette::purple,
                        each.scales.lower.source == ScaleSource::assumed ? "As assumed" : "", each.lower_rate});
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
    const std::string suffix = unit.inherited ? " (inherited)" : "";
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
    explicit Chart(double fastest) : fastest_(fastest), step_(tick_step(fastest, 8)) {}

    void add(const UnitSpeeds& unit, const std::vector<Bar>& bars) {
        svg_.text(margin, y_ += 30, heading_of(unit), {.size = 14, .bold = true});
        y_ += 24;
        draw_axis(bars, is_on_foot(unit));
        for (std::size_t i = 0; i < bars.size(); ++i) {
            if (starts_group(bars, i)) {
                y_ += group_gap;
                svg_.text(margin, y_ + 14, fitted_text(bars[i].group, 100), {.bold = true});
            }
            draw_bar(bars[i]);
            y_ += row_height;
        }
    }

    std::string finish() {
        if (y_ == 0) svg_.text(margin, y_ += 30, "No units", {.size = 14});
        return svg_.finish(width, y_ + margin, "Ground speeds in km/h");
    }

private:
    static bool starts_group(const std::vector<Bar>& bars, std::size_t i) {
        return i == 0 || bars[i].group != bars[i - 1].group;
    }

    [[nodiscard]] double x_of(double speed) const { return plot_left + std::max(speed, 0.0) / fastest_ * plot_width; }

    void draw_axis(const std::vector<Bar>& bars, bool with_rates) {
        double height = 0;
        for (std::size_t i = 0; i < bars.size(); ++i) height += row_height + (starts_group(bars, i) ? group_gap : 0);
        for (int tick = 0; tick <= 8 && tick * step_ <= fastest_; ++tick) {
            const double x = x_of(tick * step_);
            svg_.line(x, y_ + 5, x, y_ + height, {.stroke = palette::grid});
            svg_.text(x, y_, short_number(tick * step_),
                      {.size = 11, .fill = palette::muted, .anchor = Svg::Anchor::middle});
        }
        const Svg::Font heading{.size = 11, .fill = palette::muted, .anchor = Svg::Anchor::end};
        svg_.text(plot_left - 14, y_, "km/h", heading);
        if (with_rates) svg_.text(rate_right, y_, "playback rate", heading);
    }

    void draw_bar(const Bar& bar) {
        const double baseline = y_ + 14;
        const double end = x_of(bar.speed);
        svg_.text(plot_left - 8, baseline, fitted_text(bar.label, 100), {.anchor = Svg::Anchor::end});
        svg_.rect(plot_left, y_ + 3, end - plot_left, row_height - 6,
                  {.fill = bar.colour, .stroke = bar.hollow ? bar.colour : "", .opacity = bar.hollow ? 0.15 : 1});
        svg_.text(end + 5, baseline, short_number(bar.speed, 2), {});
        if (bar.rate) svg_.text(rate_right, baseline, fixed_number(*bar.rate, 2), {.anchor = Svg::Anchor::end});
        if (!bar.remark.empty()) svg_.text(rate_right + 10, baseline, bar.remark, {.size = 11, .fill = palette::muted});
    }

    static constexpr double rate_right = plot_left + plot_width + 90;

    Svg svg_;
    double fastest_;
    double step_;
    double y_ = 0;
};

}  // namespace

std::string speeds_svg(std::span<const UnitSpeeds> units) {
    std::vector<std::vector<Bar>> bars;
    double fastest = 1;
    for (const UnitSpeeds& unit : units) {
        for (const Bar& bar : bars.emplace_back(bars_of(unit))) fastest = std::max(fastest, bar.speed);
    }
    Chart chart(fastest);
    for (std::size_t i = 0; i < units.size(); ++i) chart.add(units[i], bars[i]);
    return chart.finish();
}

}  // namespace extkit
