#include "report/multitask/floor_plan.hpp"

#include <map>
#include <set>

#include "base/numbers.hpp"
#include "model/plane.hpp"
#include "model/playbook_walk.hpp"
#include "report/multitask/compat.hpp"
#include "report/output/svg.hpp"

namespace extkit::multitask {

namespace {

constexpr double left_margin = 48;
constexpr double top_margin = 64;
constexpr double plan_width = 600;
constexpr double plan_height = 520;
constexpr double key_width = 320;
constexpr double line_height = 19;

struct Bounds {
    Point low{endless, endless};
    Point high{-endless, -endless};

    void add(Point point, double radius = 0) {
        low = {std::min(low.x, point.x - radius), std::min(low.y, point.y - radius)};
        high = {std::max(high.x, point.x + radius), std::max(high.y, point.y + radius)};
    }
};

std::string_view whereabouts(const Places& places) {
    if (places.undecided) return "undecided: the search reached its limit";
    if (places.areas.loops.empty()) return places.slots.empty() ? "nowhere" : "at the ringed slots";
    return places.areas.everywhere ? "anywhere" : "in the shaded area";
}

std::vector<Point> slots_of(const Scene& scene) {
    std::vector<Point> slots;
    for (const Object& object : scene.objects) {
        for (const ObjectSlot& slot : object.slots)
            slots.push_back(object.position + turned(slot.offset, direction(object.heading)));
    }
    return slots;
}

/// Adds the shapes that stand by themselves, and gives how far from an object the others reach.
double add_shapes(const Playbook& playbook, std::span<const InteractionId> ids, Bounds& bounds) {
    double reach = 0;
    std::set<std::string_view> used;
    std::vector<const std::vector<Part>*> open;
    for (const InteractionId id : ids) open.push_back(&playbook.interactions[id].parts);
    const auto add = [&](const Part& part) {
        if (const auto* circle = std::get_if<Circle>(&part.what)) {
            if (circle->object.empty()) bounds.add(circle->centre, circle->radius);
            if (!circle->object.empty()) reach = std::max(reach, circle->radius);
        } else if (const auto* cone = std::get_if<Cone>(&part.what)) {
            reach = std::max(reach, cone->outer);
        } else if (const auto* polygon = std::get_if<Polygon>(&part.what)) {
            for (const Point corner : polygon->corners) bounds.add(corner);
        } else if (const auto* use = std::get_if<Use>(&part.what); use && used.insert(use->constraint).second) {
            for (const Constraint& constraint : playbook.constraints) {
                if (constraint.name == use->constraint) open.push_back(&constraint.parts);
            }
        }
    };
    for (std::size_t next = 0; next < open.size();) for_each_part_in(*open[next++], add);
    return reach;
}

/// The floor or, if it is endless, all that there is to see.
Bounds view_of(const Playbook& playbook, const Scene& scene, std::span<const InteractionId> ids, const Answer& answer) {
    Bounds bounds;
    if (scene.floor) {
        bounds.add(scene.floor->from);
        bounds.add(scene.floor->to);
        return bounds;
    }
    const double reach = add_shapes(playbook, ids, bounds);
    for (const Object& object : scene.objects) bounds.add(object.position, reach);
    for (const Actor& actor : scene.actors) bounds.add(actor.position, reach);
    for (const Point slot : slots_of(scene)) bounds.add(slot);
    for (const Wall& wall : scene.walls) {
        bounds.add(wall.from);
        bounds.add(wall.to);
    }
    if (answer.witness) bounds.add(answer.witness->position);
    if (bounds.low.x > bounds.high.x) bounds.add({});
    const double margin = std::max(distance(bounds.low, bounds.high) / 20, 0.5);
    return {bounds.low - Point{margin, margin}, bounds.high + Point{margin, margin}};
}

class FloorPlan {
public:
    FloorPlan(const Playbook& playbook, const Scene& scene, std::span<const InteractionId> ids, const Answer& answer)
        : playbook_(playbook),
          scene_(scene),
          ids_(ids),
          answer_(answer),
          view_(view_of(playbook, scene_, ids, answer)),
          scale_(std::min(plan_width / (view_.high.x - view_.low.x), plan_height / (view_.high.y - view_.low.y))),
          corner_(pixel({view_.high.x, view_.low.y})),
          key_{corner_.x + 30, top_margin + 10} {}

    std::string draw(std::span<const Places> places) {
        std::vector<std::string> names;
        for (const InteractionId id : ids_) names.push_back(playbook_.interactions[id].name);
        const std::string title =
            in_words(names) + ": " +
            (answer_.verdict == Verdict::incompatible ? "not compatible" : std::string(to_string(answer_.verdict)));
        svg_.text(left_margin, 28, fitted_text(title, key_.x + key_width - left_margin, 16),
                  {.size = 16, .bold = true});
        svg_.text(left_margin, 47,
                  (scene_.name.empty() ? "The floor" : fitted_text(scene_.name, 300)) + " from above, in metres",
                  {.fill = palette::muted});
        draw_grid();
        heading("Where the actor can be for");
        for (std::size_t i = 0; i < ids_.size(); ++i) draw_places(places[i], names[i], palette::series(i), i);
        if (ids_.size() > 1) draw_places(places.back(), "all together", palette::ink, ids_.size());
        draw_scene();
        draw_answer();
        return svg_.finish(key_.x + key_width, std::max(corner_.y + 36, key_.y + 6), title);
    }

private:
    [[nodiscard]] Svg::Point pixel(Point point) const {
        return {left_margin + (point.x - view_.low.x) * scale_, top_margin + (view_.high.y - point.y) * scale_};
    }

    void draw_grid() {
        const Point size = view_.high - view_.low;
        const double step = tick_step(std::max(size.x, size.y), 14);
        for (int i = 0; i <= 15; ++i) {
            const Point tick{(std::ceil(view_.low.x / step) + i) * step, (std::ceil(view_.low.y / step) + i) * step};
            const Svg::Point at = pixel(tick);
            if (at.x <= corner_.x + 0.5) {
                svg_.line(at.x, top_margin, at.x, corner_.y, {.stroke = palette::grid, .width = 0.6});
                svg_.text(at.x, corner_.y + 16, short_number(tick.x),
                          {.size = 11, .fill = palette::muted, .anchor = Svg::Anchor::middle});
            }
            if (at.y >= top_margin - 0.5) {
                svg_.line(left_margin, at.y, corner_.x, at.y, {.stroke = palette::grid, .width = 0.6});
                svg_.text(left_margin - 7, at.y + 4, short_number(tick.y),
                          {.size = 11, .fill = palette::muted, .anchor = Svg::Anchor::end});
            }
        }
        if (scene_.floor)
            svg_.rect(left_margin, top_margin, corner_.x - left_margin, corner_.y - top_margin,
                      {.stroke = palette::muted});
    }

    void draw_places(const Places& places, const std::string& name, std::string_view colour, std::size_t rank) {
        const bool common = rank == ids_.size();
        const Svg::Paint area{
            .fill = colour, .stroke = colour, .width = 1.5, .opacity = common ? 0.3 : 0.16, .tooltip = name};
        const Svg::Paint ring{.stroke = colour, .width = 2, .tooltip = name};
        const bool shaded = !places.areas.loops.empty() && !places.areas.everywhere;
        if (shaded) svg_.path(path_of(places.areas), area);
        for (const Point slot : places.slots)
            svg_.circle(pixel(slot).x, pixel(slot).y, 8 + 3 * static_cast<double>(rings_[{slot.x, slot.y}]++), ring);

        if (shaded) svg_.rect(key_.x, key_.y - 11, 14, 14, area);
        if (!shaded && !places.slots.empty()) svg_.circle(key_.x + 7, key_.y - 4, 6, ring);
        row(name, whereabouts(places));
    }

    [[nodiscard]] std::string path_of(const Contours& areas) const {
        std::string path;
        for (const std::vector<Point>& loop : areas.loops) {
            for (const Point& point : loop) {
                path += (&point == loop.data() ? "M" : "L") + Svg::number(pixel(point).x) + " " +
                        Svg::number(pixel(point).y);
            }
            path += "Z";
        }
        return path;
    }

    void pointer(Svg::Point at, double heading, double size, const Svg::Paint& paint) {
        std::vector<Svg::Point> corners;
        for (const Point corner : {Point{1.2, 0}, Point{-0.8, 0.8}, Point{-0.35, 0}, Point{-0.8, -0.8}}) {
            const Point offset = turned(corner * size, direction(heading));
            corners.push_back({at.x + offset.x, at.y - offset.y});
        }
        svg_.polygon(corners, paint);
    }

    /// Puts a name beside a thing, on the first side where it covers no other.
    void label(Svg::Point at, const std::string& name) {
        const std::string text = fitted_text(name, 120, 11);
        const double half = text_width(text, 11) / 2;
        for (const Point side :
             {Point{0, -14}, Point{0, 24}, Point{half + 16, 4}, Point{-half - 16, 4}, Point{0, 38}}) {
            const Point middle{at.x + side.x, at.y + side.y - 4};
            const auto covers = [&](const std::pair<Point, double>& other) {
                return std::abs(other.first.x - middle.x) < other.second + half &&
                       std::abs(other.first.y - middle.y) < 18;
            };
            if (middle.x - half < left_margin || middle.x + half > corner_.x + 20 || middle.y > corner_.y - 5 ||
                middle.y < top_margin + 5 || std::any_of(taken_.begin(), taken_.end(), covers))
                continue;
            taken_.emplace_back(middle, half);
            return svg_.text(middle.x, middle.y + 4, text, {.size = 11, .anchor = Svg::Anchor::middle});
        }
    }

    void draw_scene() {
        for (const Wall& wall : scene_.walls) {
            svg_.line(pixel(wall.from).x, pixel(wall.from).y, pixel(wall.to).x, pixel(wall.to).y,
                      {.stroke = palette::ink, .width = 4, .tooltip = "wall"});
        }
        std::vector<std::pair<Svg::Point, const std::string*>> names;
        const auto draw = [&](const auto& thing, std::string_view fill) {
            const Svg::Point at = pixel(thing.position);
            if (at.x < 0 || at.x > key_.x || at.y < top_margin - 15) return;
            pointer(at, thing.heading, 7, {.fill = fill, .stroke = palette::muted, .tooltip = thing.name});
            taken_.emplace_back(Point{at.x, at.y}, 8);
            names.emplace_back(at, &thing.name);
        };
        for (const Point slot : slots_of(scene_)) {
            svg_.circle(pixel(slot).x, pixel(slot).y, 3, {.fill = palette::muted, .tooltip = "slot"});
            taken_.emplace_back(Point{pixel(slot).x, pixel(slot).y}, 12);
        }
        for (const Object& object : scene_.objects) draw(object, object.portable ? palette::grid : palette::muted);
        for (const Actor& actor : scene_.actors) draw(actor, palette::paper);
        constexpr std::size_t most_labels = 200;
        for (std::size_t i = 0; i < std::min(names.size(), most_labels); ++i) label(names[i].first, *names[i].second);
        if (names.empty()) return;

        heading("Things point along their heading");
        pointer({key_.x + 7, key_.y - 4}, 0, 7, {.fill = palette::muted, .stroke = palette::muted});
        row("object", "");
        if (std::ranges::any_of(scene_.objects, &Object::portable)) {
            pointer({key_.x + 7, key_.y - 4}, 0, 7, {.fill = palette::grid, .stroke = palette::muted});
            row("portable", "where it lies");
        }
        pointer({key_.x + 7, key_.y - 4}, 0, 7, {.fill = palette::paper, .stroke = palette::muted});
        row("actor", "where it starts");
    }

    void draw_answer() {
        if (const std::optional<Witness>& witness = answer_.witness) {
            const Svg::Paint paint{
                .fill = palette::yellow, .stroke = palette::ink, .width = 1.5, .tooltip = "a state that satisfies all"};
            pointer(pixel(witness->position), witness->heading, 9, paint);
            heading("A state that satisfies all");
            for (const auto& [label, value] : witness_rows(*witness)) {
                if (label == "position") pointer({key_.x + 7, key_.y - 4}, witness->heading, 7, paint);
                row(label, value);
            }
        }
        if (!answer_.conflicts.empty()) heading("Conflicts");
        for (const Conflict& conflict : answer_.conflicts) {
            svg_.text(key_.x, key_.y, fitted_text(in_words(conflict.interactions), key_width - 10), {});
            key_.y += line_height;
            if (!conflict.missing.empty()) {
                row("the scene lacks", in_words(conflict.missing));
            } else if (!conflict.oneself.empty()) {
                row("the actor itself", in_words(conflict.oneself));
            } else {
                row("clash over", in_words(conflict.parts));
            }
        }
    }

    void heading(std::string_view text) {
        if (key_.y > top_margin + 10) key_.y += 14;
        svg_.text(key_.x, key_.y, text, {.bold = true});
        key_.y += line_height + 2;
    }

    void row(std::string_view label, std::string_view value) {
        svg_.text(key_.x + 22, key_.y, fitted_text(label, 104), {});
        if (!value.empty())
            svg_.text(key_.x + 122, key_.y, fitted_text(value, key_width - 110), {.fill = palette::muted});
        key_.y += line_height;
    }

    const Playbook& playbook_;
    const Scene& scene_;
    std::span<const InteractionId> ids_;
    const Answer& answer_;
    Bounds view_;
    double scale_;
    Svg::Point corner_;  ///< The lower right one of the plan.
    Svg::Point key_;     ///< Where the next line of the key goes.
    Svg svg_;
    std::map<std::pair<double, double>, int> rings_;  ///< How many each slot has.
    std::vector<std::pair<Point, double>> taken_;     ///< Middles and half widths of what labels must not cover.
};

}  // namespace

FloorView floor_view(const Playbook& playbook, const Scene& scene, std::span<const InteractionId> interactions,
                     const Answer& answer) {
    const Bounds bounds = view_of(playbook, scene, interactions, answer);
    return {bounds.low, bounds.high, slots_of(scene)};
}

std::string floor_plan_svg(const Playbook& playbook, const Scene& scene, std::span<const InteractionId> interactions,
                           const Answer& answer, std::span<const Places> places) {
    return FloorPlan(playbook, scene, interactions, answer).draw(places);
}

}  // namespace extkit::multitask
