#include "extkit/model/constraint.hpp"

#include "model/plane.hpp"
#include "model/playbook_checks.hpp"

namespace extkit::multitask {

namespace {

bool segments_meet(Point a, Point b, Point c, Point d) {
    const bool crossing =
        cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0;
    return crossing || std::min({distance_to_segment(a, c, d), distance_to_segment(b, c, d),
                                 distance_to_segment(c, a, b), distance_to_segment(d, a, b)}) < 1e-9;
}

bool is_length(double value) {
    return value >= 0 && value <= farthest;
}

// Each `shape_error` says what is wrong with a shape, or returns an empty text.

std::string shape_error(const Circle& circle) {
    if (!in_range(circle.centre)) return "the centre of the circle is more than 1,000 km away";
    if (circle.radius < 0) return "the radius of a circle cannot be negative";
    return is_length(circle.radius) ? "" : "the radius of a circle can be at most 1,000 km";
}

std::string shape_error(const Cone& cone) {
    if (!is_length(cone.inner) || !is_length(cone.outer)) return "the distances of a cone must be from 0 to 1,000 km";
    if (cone.inner > cone.outer) return "the near distance of the cone is greater than its far distance";
    return cone.angle >= 0 && cone.angle <= 360 ? "" : "the opening angle of a cone must be from 0 to 360 degrees";
}

std::string shape_error(const Facing& facing) {
    if (!std::isfinite(facing.heading)) return "the heading is not a finite number";
    return facing.tolerance >= 0 ? "" : "the angle by which a heading may differ cannot be negative";
}

std::string shape_error(const Polygon& polygon) {
    if (polygon.corners.size() > most_corners) return "a polygon can have at most 1,000 corners";
    if (!std::all_of(polygon.corners.begin(), polygon.corners.end(), in_range)) {
        return "a corner of the polygon is more than 1,000 km away";
    }
    // Writing a corner twice in a row, or closing the outline with the first one, does no harm.
    std::vector<Point> corners = polygon.corners;
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
    const std::size_t count = corners.size();
    if (count < 3) return "a polygon needs at least three different corners";

    double twice_area = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Point next = corners[(i + 1) % count];
        twice_area += cross(corners[i] - corners[0], next - corners[0]);
        for (std::size_t j = i + 2; j < (i == 0 ? count - 1 : count); ++j) {
            if (!segments_meet(corners[i], next, corners[j], corners[(j + 1) % count])) continue;
            return "the polygon crosses itself: side " + std::to_string(i + 1) + " meets side " + std::to_string(j + 1);
        }
    }
    return std::abs(twice_area) > 1e-12 ? "" : "the polygon has no area: its corners lie on one line";
}

template <typename Shapeless>
std::string shape_error(const Shapeless& /*part*/) {
    return "";
}

/// How large some parts are with every `Use` written out.
struct Extent {
    std::size_t parts = 0;
    std::size_t depth = 0;
    bool reported = false;  ///< Something in them is too large, and a problem says so.
};

class PartChecker {
public:
    PartChecker(const Playbook& playbook, std::vector<Problem>& problems) : problems_(problems) {
        for (const Constraint& constraint : playbook.constraints) known_.emplace(constraint.name, Known{&constraint});
    }

    void check_block(const std::vector<Part>& parts, Origin origin) { bounded(measure(parts, 0), origin); }
    void check_constraint(const Constraint& constraint) { measure(Use{constraint.name}, constraint.origin, 0); }

private:
    struct Known {
        const Constraint* constraint = nullptr;
        std::optional<Extent> extent;
    };

    Extent bounded(Extent extent, Origin origin) {
        if (extent.reported || (extent.parts <= most_parts && extent.depth <= deepest_parts)) return extent;
        problems_.push_back({Problem::Kind::too_large,
                             extent.depth > deepest_parts ? "parts are nested more than 64 deep, counting each `Use`"
                                                          : "there are more than 10,000 parts, counting each `Use`",
                             origin});
        return {.reported = true};
    }

    Extent measure(const std::vector<Part>& parts, std::size_t depth) {
        Extent whole;
        for (const Part& part : parts) {
            const Extent one =
                depth > deepest_parts ? bounded({.depth = depth}, part.origin) : measure(part, depth + 1);
            whole.parts = std::min(whole.parts + one.parts + 1, most_parts + 1);
            whole.depth = std::max(whole.depth, one.depth + 1);
            whole.reported = whole.reported || one.reported;
            if (depth > deepest_parts) break;
        }
        return whole;
    }

    Extent measure(const Part& part, std::size_t depth) {
        if (const auto* use = std::get_if<Use>(&part.what)) return measure(*use, part.origin, depth);
        if (const auto* all = std::get_if<All>(&part.what)) return measure(all->parts, depth);
        if (const auto* any = std::get_if<Any>(&part.what)) {
            if (any->parts.empty()) report(Problem::Kind::bad_value, "`Any` has no part to choose from", part.origin);
            return measure(any->parts, depth);
        }
        if (const auto* channel = std::get_if<Channel>(&part.what); channel && channel->values.empty()) {
            report(Problem::Kind::bad_value, "channel " + ticked(channel->name) + " is given no value", part.origin);
        }
        std::string message = std::visit([](const auto& what) { return shape_error(what); }, part.what);
        if (!message.empty()) report(Problem::Kind::bad_geometry, std::move(message), part.origin);
        return {};
    }

    Extent measure(const Use& use, Origin origin, std::size_t depth) {
        const auto found = known_.find(use.constraint);
        if (found == known_.end()) {
            problems_.push_back({Problem::Kind::unknown_constraint, "there is no constraint " + ticked(use.constraint),
                                 origin, use.constraint});
            return {};
        }
        Known& known = found->second;
        if (known.extent) return *known.extent;
        if (const auto first = std::find(open_.begin(), open_.end(), use.constraint); first != open_.end()) {
            std::string chain;
            for (auto name = first; name != open_.end(); ++name) chain += ticked(*name) + " uses ";
            report(Problem::Kind::cycle, "a constraint uses itself: " + chain + ticked(use.constraint), origin);
            return {};
        }
        open_.push_back(known.constraint->name);
        known.extent = bounded(measure(known.constraint->parts, depth), known.constraint->origin);
        open_.pop_back();
        return *known.extent;
    }

    void report(Problem::Kind kind, std::string message, Origin origin) {
        problems_.push_back({kind, std::move(message), origin});
    }

    std::vector<Problem>& problems_;
    std::unordered_map<std::string_view, Known> known_;
    std::vector<std::string_view> open_;
};

}  // namespace

std::string_view to_string(Hand hand) {
    switch (hand) {
        case Hand::left: return "left";
        case Hand::right: return "right";
        case Hand::either: return "either";
        case Hand::both: return "both";
    }
    return "";
}

void validate_parts(const Playbook& playbook, std::vector<Problem>& problems) {
    PartChecker checker(playbook, problems);
    for (const Constraint& constraint : playbook.constraints) checker.check_constraint(constraint);
    for (const Interaction& one : playbook.interactions) checker.check_block(one.parts, one.origin);
    for (const Scene& scene : playbook.scenes) {
        for (const Object& object : scene.objects) checker.check_block(object.imposes, object.origin);
        for (const Actor& actor : scene.actors) checker.check_block(actor.imposes, actor.origin);
    }
}

}  // namespace extkit::multitask
