#include "report/output/svg.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/numbers.hpp"
#include "report/output/terminal.hpp"

namespace extkit {
namespace {

/// In units of the font size.
double width_of(char32_t c) {
    if (c >= 0x2E80) return 1.0;
    if (c >= 0x80) return 0.7;
    const auto among = [c](std::string_view set) { return set.find(static_cast<char>(c)) != std::string_view::npos; };
    if (among(" .,:;!|'ijl")) return 0.32;
    if (among("()[]/-ftrI")) return 0.41;
    if (among("mwMW%@")) return 0.95;
    return c >= 'A' && c <= 'Z' ? 0.73 : 0.63;
}

std::string point_list(std::span<const Svg::Point> points) {
    std::string text;
    for (const Svg::Point& point : points) {
        if (!text.empty()) text += ' ';
        text += Svg::number(point.x) + ',' + Svg::number(point.y);
    }
    return text;
}

}  // namespace

std::string xml_escaped(std::string_view bytes) {
    std::string text;
    for (const char c : printable(bytes)) {
        switch (c) {
            case '&': text += "&amp;"; break;
            case '<': text += "&lt;"; break;
            case '>': text += "&gt;"; break;
            case '"': text += "&quot;"; break;
            default: text += c;
        }
    }
    return text;
}

double text_width(std::string_view text, double size) {
    const std::string shown = printable(text);
    double width = 0;
    for (std::string_view rest = shown; !rest.empty();) width += width_of(take_code_point(rest));
    return width * size;
}

std::string fitted_text(std::string_view text, double width, double size) {
    std::string shown = printable(text);
    if (text_width(shown, size) <= width) return shown;
    std::string fitted;
    double room = width / size - 1;
    for (std::string_view rest = shown; !rest.empty();) {
        const char32_t c = take_code_point(rest);
        room -= width_of(c);
        if (room < 0) break;
        append_utf8(fitted, c);
    }
    append_utf8(fitted, U'\u2026');
    return fitted;
}

double tick_step(double span, int most) {
    const double least = span / std::max(most, 1);
    if (!std::isnormal(least) || least < 0) return 1;
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0, 10.0}) {
        if (factor * power >= least && std::isfinite(factor * power)) return factor * power;
    }
    return least;
}

std::string Svg::number(double value) {
    constexpr double far_away = 1e7;
    return std::isfinite(value) ? short_number(std::round(std::clamp(value, -far_away, far_away) * 100) / 100, 2) : "0";
}

void Svg::rect(double x, double y, double width, double height, const Paint& paint) {
    shape("rect",
          {{"x", number(x)},
           {"y", number(y)},
           {"width", number(std::max(width, 0.0))},
           {"height", number(std::max(height, 0.0))}},
          paint);
}

void Svg::circle(double x, double y, double radius, const Paint& paint) {
    shape("circle", {{"cx", number(x)}, {"cy", number(y)}, {"r", number(std::max(radius, 0.0))}}, paint);
}

void Svg::line(double x1, double y1, double x2, double y2, const Paint& paint) {
    shape("line", {{"x1", number(x1)}, {"y1", number(y1)}, {"x2", number(x2)}, {"y2", number(y2)}}, paint);
}

void Svg::polyline(std::span<const Point> points, const Paint& paint) {
    shape("polyline", {{"points", point_list(points)}, {"stroke-linejoin", "round"}}, paint);
}

void Svg::polygon(std::span<const Point> points, const Paint& paint) {
    shape("polygon", {{"points", point_list(points)}}, paint);
}

void Svg::path(std::string_view data, const Paint& paint) {
    shape("path", {{"d", std::string(data)}}, paint);
}

void Svg::text(double x, double y, std::string_view content, const Font& font) {
    start_tag("text", {{"x", number(x)}, {"y", number(y)}, {"font-size", number(font.size)}});
    attribute("fill", font.fill);
    if (font.anchor != Anchor::start) attribute("text-anchor", font.anchor == Anchor::middle ? "middle" : "end");
    if (font.bold) attribute("font-weight", "bold");
    if (font.rotate != 0) {
        attribute("transform", fmt::format("rotate({} {} {})", number(font.rotate), number(x), number(y)));
    }
    body_ += fmt::format(">{}</text>\n", xml_escaped(content));
}

void Svg::open(std::string_view element, std::initializer_list<Attribute> attributes) {
    start_tag(element, attributes);
    body_ += ">\n";
    open_.emplace_back(element);
}

void Svg::close() {
    if (open_.empty()) return;
    body_ += fmt::format("</{}>\n", open_.back());
    open_.pop_back();
}

std::string Svg::finish(double width, double height, std::string_view title) {
    while (!open_.empty()) close();
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" role=\"img\" "
        "font-family=\"Segoe UI, Helvetica, Arial, sans-serif\">\n"
        "<title>{2}</title>\n"
        "<rect width=\"{0}\" height=\"{1}\" fill=\"{3}\"/>\n"
        "{4}</svg>\n",
        number(std::ceil(width)), number(std::ceil(height)), xml_escaped(title), palette::paper,
        std::exchange(body_, {}));
}

void Svg::start_tag(std::string_view element, std::initializer_list<Attribute> attributes) {
    body_.append("<").append(element);
    for (const auto& [name, value] : attributes) attribute(name, value);
}

void Svg::attribute(std::string_view name, std::string_view value) {
    body_ += fmt::format(" {}=\"{}\"", name, xml_escaped(value));
}

void Svg::shape(std::string_view element, std::initializer_list<Attribute> attributes, const Paint& paint) {
    start_tag(element, attributes);
    if (paint.radius > 0) attribute("rx", number(paint.radius));
    attribute("fill", paint.fill);
    if (paint.opacity != 1) attribute("fill-opacity", number(paint.opacity));
    if (!paint.stroke.empty()) attribute("stroke", paint.stroke);
    if (paint.width != 1) attribute("stroke-width", number(paint.width));
    if (!paint.dash.empty()) attribute("stroke-dasharray", paint.dash);
    body_ +=
        paint.tooltip.empty() ? "/>\n" : fmt::format("><title>{}</title></{}>\n", xml_escaped(paint.tooltip), element);
}

}  // namespace extkit
