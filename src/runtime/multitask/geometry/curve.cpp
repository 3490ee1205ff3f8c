#include "runtime/multitask/geometry/curve.hpp"

namespace extkit::multitask {

namespace {

bool spans(const Curve& line, double offset) {
    return offset >= -slack && offset <= line.size + slack;
}

Crossings of_lines(const Curve& a, const Curve& b) {
    Crossings found;
    const double sine = cross(a.along, b.along);
    if (std::abs(sine) < 1e-12) return found;
    const Point gap = b.start - a.start;
    const double on_a = cross(gap, b.along) / sine;
    if (spans(a, on_a) && spans(b, cross(gap, a.along) / sine)) found.add(a.start + a.along * on_a);
    return found;
}

Crossings of_line_and_circle(const Curve& line, const Curve& circle) {
    Crossings found;
    const Point gap = circle.start - line.start;
    const double aside = std::abs(cross(line.along, gap));
    if (aside > circle.size + slack) return found;
    const double middle = dot(line.along, gap);
    const double half = std::sqrt(std::max((circle.size - aside) * (circle.size + aside), 0.0));
    for (const double offset : {middle - half, middle + half}) {
        if (spans(line, offset)) found.add(line.start + line.along * offset);
    }
    return found;
}

/// Measures from the smaller circle, where rounding matters least.
Crossings of_circles(const Curve& small, const Curve& large) {
    Crossings found;
    const double gap = distance(small.start, large.start);
    if (gap < slack || gap > small.size + large.size + slack || gap < large.size - small.size - slack) return found;
    const Point towards = (large.start - small.start) * (1 / gap);
    const double middle = (small.size * small.size + (gap - large.size) * (gap + large.size)) / (2 * gap);
    const double half = std::sqrt(std::max(small.size * small.size - middle * middle, 0.0));
    for (const double aside : {half, -half}) found.add(small.start + turned({middle, aside}, towards));
    return found;
}

}  // namespace

Point Curve::nearest(Point point) const {
    const Point gap = point - start;
    if (!round()) return start + along * std::clamp(dot(gap, along), 0.0, size);
    const double away = length(gap);
    return start + (away > 0 ? gap * (size / away) : Point{size, 0});
}

Crossings crossings(const Curve& a, const Curve& b) {
    if (a.round() && b.round()) return a.size < b.size ? of_circles(a, b) : of_circles(b, a);
    if (a.round()) return of_line_and_circle(b, a);
    return b.round() ? of_line_and_circle(a, b) : of_lines(a, b);
}

}  // namespace extkit::multitask
