#pragma once

// What every chart is drawn with. Lengths are pixels, from the top left corner.

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace extkit {

/// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness, and greys for the rest.
namespace palette {
inline constexpr std::string_view blue = "#0072b2";
inline constexpr std::string_view orange = "#e69f00";
inline constexpr std::string_view green = "#009e73";
inline constexpr std::string_view red = "#d55e00";
inline constexpr std::string_view purple = "#cc79a7";
inline constexpr std::string_view sky = "#56b4e9";
inline constexpr std::string_view yellow = "#f0e442";
inline constexpr std::string_view ink = "#222222";
inline constexpr std::string_view muted = "#666666";
inline constexpr std::string_view grid = "#dddddd";
inline constexpr std::string_view panel = "#f4f4f4";
inline constexpr std::string_view paper = "#ffffff";

/// The colour of the n-th series; they repeat after eight.
constexpr std::string_view series(std::size_t index) {
    constexpr std::array colours = {blue, orange, green, red, purple, sky, yellow, muted};
    return colours[index % colours.size()];
}
}  // namespace palette

/// Any bytes as XML text or the value of an attribute.
std::string xml_escaped(std::string_view bytes);

/// An estimate of the width of a text that errs on the wide side, since the reader's font is unknown.
double text_width(std::string_view text, double size = 12);

/// `text`, cut short with an ellipsis if it is wider than `width`.
std::string fitted_text(std::string_view text, double width, double size = 12);

/// A round step of 1, 2 or 5 times a power of ten that divides an axis of length `span` into at most `most` parts.
double tick_step(double span, int most);

/// Builds a picture on white. All text is escaped, and a number that is not finite is drawn as 0.
///
///     Svg svg;
///     svg.rect(10, 10, 80, 20, {.fill = palette::blue, .tooltip = "walk"});
///     svg.text(95, 24, "5.25", {.bold = true});
///     std::string picture = svg.finish(200, 40, "Speeds");
class Svg {
public:
    struct Point {
        double x = 0;
        double y = 0;
    };

    struct Paint {
        std::string_view fill = "none";
        std::string_view stroke;
        double width = 1;       ///< Of the stroke.
        std::string_view dash;  ///< Such as "4 3".
        double opacity = 1;     ///< Of the fill.
        double radius = 0;      ///< Of a rectangle's corners.
        std::string_view tooltip;
    };

    enum class Anchor : std::uint8_t { start, middle, end };

    struct Font {
        double size = 12;
        std::string_view fill = palette::ink;
        Anchor anchor = Anchor::start;
        bool bold = false;
        double rotate = 0;  ///< Degrees, clockwise about the anchor.
    };

    /// A name and its unescaped value.
    using Attribute = std::pair<std::string_view, std::string>;

    void rect(double x, double y, double width, double height, const Paint& paint);
    void circle(double x, double y, double radius, const Paint& paint);
    void line(double x1, double y1, double x2, double y2, const Paint& paint);
    void polyline(std::span<const Point> points, const Paint& paint);
    void polygon(std::span<const Point> points, const Paint& paint);
    /// `data` is in the syntax of SVG's `d`; write its numbers with `Svg::number`.
    void path(std::string_view data, const Paint& paint);
    /// `y` is the baseline.
    void text(double x, double y, std::string_view content, const Font& font);

    /// Starts any other element, such as `g` or `clipPath`. What is drawn until `close` goes inside it.
    void open(std::string_view element, std::initializer_list<Attribute> attributes = {});
    void close();

    /// The whole file. The size comes last so that it can follow from what was drawn.
    [[nodiscard]] std::string finish(double width, double height, std::string_view title);

    [[nodiscard]] static std::string number(double value);

private:
    void start_tag(std::string_view element, std::initializer_list<Attribute> attributes);
    void attribute(std::string_view name, std::string_view value);
    void shape(std::string_view element, std::initializer_list<Attribute> attributes, const Paint& paint);

    std::string body_;
    std::vector<std::string> open_;
};

}  // namespace extkit
