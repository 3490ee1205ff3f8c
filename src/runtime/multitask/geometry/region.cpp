#include "runtime/multitask/geometry/region.hpp"

namespace extkit::multitask {

namespace {

constexpr double heading_slack = 1e-4;
/// Nearer than this, an object has no direction.
constexpr double on_top = 1e-3;
constexpr std::size_t shape_room = 256;

bool is_on_top(const Bearing& bearing, Point point) {
    if (!bearing.target) return false;
    const Point gap = *bearing.target - point;
    return dot(gap, gap) < (on_top - slack) * (on_top - slack);
}

double middle_of(const Bearing& bearing, Point point) {
    return bearing.target ? heading_of(*bearing.target - point) : bearing.heading;
}

/// How far the heading can turn left from `heading` while all the bearings hold. Negative if one does not hold there.
double room_from(std::span<const Bearing> bearings, Point point, double heading) {
    double room = 360;
    for (const Bearing& bearing : bearings) {
        if (is_on_top(bearing, point)) continue;
        const double off = turn_between(middle_of(bearing, point), heading);
        if (std::abs(off) > bearing.tolerance + heading_slack) return -1;
        room = std::min(room, std::max(bearing.tolerance - off, 0.0));
    }
    return room;
}

Point rounded(Point point, double per_metre) {
    return {std::round(point.x * per_metre) / per_metre + 0.0, std::round(point.y * per_metre) / per_metre + 0.0};
}

}  // namespace

Region::Region(const std::optional<Floor>& floor) {
    if (floor) floor_ = Box::around(floor->from, floor->to);
    shapes_.reserve(shape_room);
    bearings_.reserve(shape_room);
    borders_.reserve(shape_room);
}

bool Region::in_shapes(Point point) const {
    if (floor_ && !floor_->contains(point)) return false;
    for (const Shape& shape : shapes_) {
        if (!std::visit([point](const auto& one) { return one.contains(point); }, shape)) return false;
    }
    return true;
}

bool Region::admits(Point point) const {
    return in_shapes(point) && (bearings_.size() < 2 || heading_at(point));
}

bool Region::contains(Point point) const {
    const auto under = [point](const Bearing& bearing) { return is_on_top(bearing, point); };
    return admits(point) && (bearings_.empty() || std::none_of(bearings_.begin(), bearings_.end(), under));
}

std::optional<double> Region::heading_at(Point point, std::optional<double> preferred) const {
    if (preferred && room_from(bearings_, point, *preferred) >= 0) return preferred;
    // Arcs that overlap do so at the start of one of them.
    bool free = true;
    for (const Bearing& bearing : bearings_) {
        if (is_on_top(bearing, point)) continue;
        free = false;
        const double start = middle_of(bearing, point) - bearing.tolerance;
        if (const double room = room_from(bearings_, point, start); room >= 0) return normal_heading(start + room / 2);
    }
    return free ? std::optional(0.0) : std::nullopt;
}

/// Adds the places where the arcs of two bearings just touch: their middles differ by the sum of their tolerances.
void Region::add_heading_borders(const Bearing& a, const Bearing& b) {
    const double sum = a.tolerance + b.tolerance;
    if (!a.target && !b.target) return;
    if (!a.target || !b.target) {
        const Point target = a.target ? *a.target : *b.target;
        const double heading = a.target ? b.heading : a.heading;
        for (const double turn : {sum, -sum}) borders_.push_back(Curve::ray(target, direction(heading + turn + 180)));
        return;
    }
    // Two objects are seen at a given angle from two circles through both, which flatten to a line at 0 and 180.
    const Curve chord = Curve::segment(*a.target, *b.target);
    if (chord.round()) return;
    const Point angle = direction(sum);
    if (std::abs(angle.y) < 1e-6) {
        for (const double sign : {1.0, -1.0}) borders_.push_back(Curve::ray(chord.start, chord.along * sign));
        return;
    }
    const double half = chord.size / 2;
    for (const double sign : {1.0, -1.0}) {
        const Point centre = chord.start + turned({half, sign * half * angle.x / angle.y}, chord.along);
        borders_.push_back(Curve::circle(centre, half / std::abs(angle.y)));
    }
}

Box Region::bounds() const {
    Box box = floor_.value_or(Box{});
    for (const Shape& shape : shapes_) box = box.within(std::visit([](const auto& one) { return one.box(); }, shape));
    return box;
}

bool Region::has_shadows() const {
    return std::ranges::any_of(shapes_, [](const Shape& shape) { return std::holds_alternative<Visible>(shape); });
}

const std::vector<Curve>& Region::trace_borders(Budget& budget, const Box& window) {
    borders_.clear();
    box_ = bounds().within(window);
    if (box_.gap() > slack || !budget.spend(cost())) return borders_;
    for (const Shape& shape : shapes_) std::visit([this](const auto& one) { one.add_borders(box_, borders_); }, shape);
    for (std::size_t i = 0; i < bearings_.size() && budget.spend(8 * i + 1); ++i) {
        if (const auto& target = bearings_[i].target) borders_.push_back(Curve::circle(*target, on_top));
        for (std::size_t j = 0; j < i; ++j) add_heading_borders(bearings_[i], bearings_[j]);
    }
    if (floor_) floor_->add_borders(borders_);
    return borders_;
}

/// Gives true as soon as the visitor does.
template <typename Visitor>
bool Region::visit_corners(Budget& budget, Visitor visitor) const {
    const auto offer = [&](Point point) {
        return box_.contains(point) && budget.spend(cost()) && contains(point) && visitor(point);
    };
    const auto offer_crossings = [&](const Curve& curve, std::span<const Curve> others) {
        for (const Curve& other : others) {
            for (const Point point : crossings(curve, other)) {
                if (offer(point)) return true;
            }
        }
        return false;
    };
    for (std::size_t i = 0; i < borders_.size() && budget.spend(i + 1); ++i) {
        const Curve& curve = borders_[i];
        if (offer(curve.nearest(curve.start))) return true;
        if (offer_crossings(curve, std::span(borders_).first(i))) return true;
    }
    return false;
}

std::optional<Disc> Region::smallest_disc() const {
    std::optional<Disc> smallest;
    for (const Shape& shape : shapes_) {
        const auto* disc = std::get_if<Disc>(&shape);
        if (disc != nullptr && (!smallest || disc->radius < smallest->radius)) smallest = *disc;
    }
    return smallest;
}

std::optional<Point> Region::find_point(Point guess, Budget& budget) {
    if (contains(guess)) return guess;
    // Most questions need no borders. If the point of a shape that is nearest to a disc's centre lies outside the disc,
    // the two are apart; and if inside, it is likely to lie in the other shapes too.
    if (const std::optional<Disc> disc = smallest_disc()) {
        // Both shapes allow for rounding, and a corner does so along each of its edges.
        const Disc reach{disc->centre, disc->radius + 4 * slack};
        for (const Shape& shape : shapes_) {
            const Point near = std::visit([&](const auto& one) { return one.nearest(reach.centre); }, shape);
            if (!reach.contains(near) || !budget.spend(cost())) return std::nullopt;
            if (contains(near)) return near;
        }
    }
    const auto has_corner_in = [&](const Box& window) {
        trace_borders(budget, window);
        return visit_corners(budget, [&](Point corner) {
            guess = corner;
            return true;
        });
    };
    // Among many walls, an object is most likely seen from beside it, and then from its own house or street.
    for (const Shape& shape : shapes_) {
        const auto* visible = std::get_if<Visible>(&shape);
        if (!visible || !visible->walls->are_many() || distance(bounds().low, bounds().high) <= 32) continue;
        for (const Point side : {Point{0.1, 0}, Point{0, 0.1}, Point{-0.1, 0}, Point{0, -0.1}}) {
            if (budget.spend(cost()) && contains(visible->target + side)) return visible->target + side;
        }
        if (has_corner_in(Box::around(visible->target, 16))) return guess;
    }
    return has_corner_in({}) ? std::optional(guess) : std::nullopt;
}

std::vector<Point> Region::corners(Budget& budget) const {
    std::vector<Point> found;
    visit_corners(budget, [&](Point corner) {
        found.push_back(corner);
        return false;
    });
    return found;
}

void Region::add_crossings(std::span<const Curve> cuts, Budget& budget, std::vector<Point>& points) const {
    for (std::size_t i = 0; i < borders_.size() && budget.spend(cuts.size()); ++i) {
        for (const Curve& cut : cuts) {
            for (const Point point : crossings(borders_[i], cut)) {
                if (box_.contains(point) && budget.spend(cost()) && contains(point)) points.push_back(point);
            }
        }
    }
}

Point Region::inner_point(Point known, Budget& budget) {
    if (mark() == Mark{}) return known;
    trace_borders(budget);
    if (!std::isfinite(box_.gap()) || box_.gap() > slack) return known;

    // The point of a coarse grid, or between two corners, that is farthest from every border.
    constexpr int cells = 16;
    constexpr std::size_t most_pairs = 12;
    std::vector<Point> tries = corners(budget);
    const std::size_t paired = std::min(tries.size(), most_pairs);
    tries.resize(paired);
    for (std::size_t i = 0; i < paired; ++i) {
        for (std::size_t j = 0; j < i; ++j) tries.push_back((tries[i] + tries[j]) * 0.5);
    }
    const Point size = box_.high - box_.low;
    for (int row = 1; row < cells; ++row) {
        for (int column = 1; column < cells; ++column) {
            tries.push_back(box_.low + Point{size.x * column / cells, size.y * row / cells});
        }
    }
    double widest = 0;
    for (const Point exact : tries) {
        const Point point = rounded(exact, 100);
        if (!budget.spend(cost() + borders_.size()) || !contains(point)) continue;
        double room = endless;
        for (const Curve& border : borders_) room = std::min(room, distance(point, border.nearest(point)));
        if (room <= widest) continue;
        widest = room;
        known = point;
    }
    return known;
}

}  // namespace extkit::multitask
