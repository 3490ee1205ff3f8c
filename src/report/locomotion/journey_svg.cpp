#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/numbers.hpp"
#include "report/locomotion/journey.hpp"
#include "report/output/svg.hpp"

namespace extkit {
namespace {

constexpr double journey_width = 820;
constexpr double left = 60;
constexpr double plot_right = journey_width - 100;
constexpr double panel_height = 150;
constexpr Svg::Font axis_font{.size = 11, .fill = palette::muted, .anchor = Svg::Anchor::end};

/// A plot over the time of the journey, whose values start at 0.
struct Panel {
    double top = 0;
    double seconds = 1;
    double highest = 1;

    [[nodiscard]] double x(double time) const { return left + time / seconds * (plot_right - left); }
    [[nodiscard]] double y(double value) const { return top + panel_height * (1 - value / highest); }
};

/// Draws the title, the grid and the axes, and rounds the range up to a line of the grid.
Panel draw_panel(Svg& svg, double top, double seconds, double highest, std::string_view title) {
    const double step = tick_step(std::max(highest, 1e-3), 5);
    const double steps = std::clamp(std::ceil(highest / step), 1.0, 6.0);
    const Panel panel{top, std::max(seconds, 1e-3), steps * step};
    svg.text(left, top - 12, title, {.bold = true});
    for (int i = 0; i <= static_cast<int>(steps); ++i) {
        svg.line(left, panel.y(i * step), plot_right, panel.y(i * step),
                 {.stroke = i == 0 ? palette::muted : palette::grid});
        svg.text(left - 8, panel.y(i * step) + 4, short_number(i * step), axis_font);
    }
    const double tick = tick_step(panel.seconds, 10);
    for (int i = 0; i <= 10 && i * tick <= panel.seconds; ++i) {
        svg.line(panel.x(i * tick), panel.y(0), panel.x(i * tick), panel.y(0) + 4, {.stroke = palette::muted});
        svg.text(panel.x(i * tick), panel.y(0) + 17, short_number(i * tick) + " s",
                 {.size = 11, .fill = palette::muted, .anchor = Svg::Anchor::middle});
    }
    return panel;
}

std::string motion_text(const JourneyReport& report, const Motion& motion) {
    std::string text = fmt::format("{}{}: {} km/h", report.journey.strafe ? "strafe" : to_string(motion.gait),
                                   motion.injured ? ", injured" : "", short_number(motion.speed, 2));
    return motion.rate == 0 ? text : text + ", legs at " + short_number(motion.rate, 2);
}

/// Gives the height of the legend below `top`.
double draw_legend(Svg& svg, const JourneyReport& report, const std::vector<Motion>& kinds, double top) {
    double x = left;
    double y = top;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const std::string text = motion_text(report, kinds[i]);
        if (x > left && x + 18 + text_width(text) > journey_width) {
            x = left;
            y += 20;
        }
        svg.rect(x, y, 12, 12, {.fill = palette::series(i)});
        svg.text(x + 18, y + 10, text, {});
        x += 30 + text_width(text);
    }
    return y + 12 - top;
}

void draw_speed(Svg& svg, const JourneyReport& report, const std::vector<Motion>& kinds, double top) {
    double fastest = 0;
    for (const Motion& motion : kinds) fastest = std::max(fastest, motion.speed);
    const Panel panel = draw_panel(svg, top, report.journey.time, fastest, "Speed, km/h");
    for (const Stretch& stretch : report.journey.stretches) {
        const auto kind =
            static_cast<std::size_t>(std::find(kinds.begin(), kinds.end(), stretch.motion) - kinds.begin());
        const double x = panel.x(stretch.start);
        const double y = panel.y(stretch.motion.speed);
        svg.rect(x, y, panel.x(stretch.start + stretch.duration) - x, panel.y(0) - y, {.fill = palette::series(kind)});
    }
}

/// Marks where the gait that was asked for is lost and regained.
void draw_limits(Svg& svg, const JourneyReport& report, const Panel& panel) {
    for (const StaminaLimit& limit : report.unit.vitality.stamina.limits) {
        if (limit.gait != report.situation.gait || limit.upper <= 0 || limit.upper > panel.highest) continue;
        const double lower = std::clamp(limit.lower, 0.0, limit.upper);
        for (const double level : {lower, limit.upper}) {
            svg.line(left, panel.y(level), plot_right, panel.y(level), {.stroke = palette::red, .dash = "4 3"});
        }
        const Svg::Font font{.size = 11, .fill = palette::red};
        const double upper_y = std::min(panel.y(limit.upper), panel.y(lower) - 13);
        svg.text(plot_right + 6, upper_y + 4, fmt::format("{} returns", to_string(limit.gait)), font);
        svg.text(plot_right + 6, panel.y(lower) + 4, fmt::format("{} is lost", to_string(limit.gait)), font);
    }
}

void draw_stamina(Svg& svg, const JourneyReport& report, double top) {
    const Journey& journey = report.journey;
    const Panel panel = draw_panel(svg, top, journey.time, report.unit.vitality.stamina.max, "Stamina");
    draw_limits(svg, report, panel);

    // Only the corners, so that a journey of hours makes a small file.
    const std::vector<double>& values = journey.stamina;
    std::vector<Svg::Point> points;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const bool inner = i > 0 && i + 1 < values.size();
        if (inner && std::abs(values[i - 1] + values[i + 1] - 2 * values[i]) < 1e-9) continue;
        points.push_back({panel.x(static_cast<double>(i) * Locomotion::update_interval), panel.y(values[i])});
    }
    points.push_back({panel.x(journey.time), panel.y(journey.vitals.stamina)});
    svg.polyline(points, {.stroke = palette::ink, .width = 2});
}

}  // namespace

std::string journey_svg(const JourneyReport& report) {
    std::vector<Motion> kinds;
    for (const Stretch& stretch : report.journey.stretches) {
        if (std::find(kinds.begin(), kinds.end(), stretch.motion) == kinds.end()) kinds.push_back(stretch.motion);
    }

    Svg svg;
    const std::string title = journey_summary(report);
    svg.text(left, 30, title, {.size = 15, .bold = true});
    const double speed_top = 44 + draw_legend(svg, report, kinds, 44) + 42;
    const double stamina_top = speed_top + panel_height + 62;
    draw_speed(svg, report, kinds, speed_top);
    draw_stamina(svg, report, stamina_top);
    return svg.finish(journey_width, stamina_top + panel_height + 36, title);
}

}  // namespace extkit
