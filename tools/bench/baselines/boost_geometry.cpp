#include <cmath>
#include <numbers>

#include <benchmark/benchmark.h>
#include <boost/geometry/algorithms/correct.hpp>
#include <boost/geometry/algorithms/intersection.hpp>
#include <boost/geometry/geometries/geometries.hpp>
#include <boost/geometry/geometries/point_xy.hpp>

#include "bench/places.hpp"

namespace extkit::bench {
namespace {

namespace geometry = boost::geometry;
using Polygon = geometry::model::polygon<geometry::model::d2::point_xy<double>>;
using Polygons = geometry::model::multi_polygon<Polygon>;

/// With the fewest chords that stay within `accuracy` metres of it. Angles are in degrees.
void add_arc(Polygon& polygon, multitask::Point centre, double radius, double from, double to, double accuracy) {
    constexpr double degree = std::numbers::pi / 180;
    const double widest_chord = 2 * std::acos(1 - accuracy / radius);
    const int chords = static_cast<int>(std::ceil(std::abs(to - from) * degree / widest_chord));
    for (int i = 0; i <= chords; ++i) {
        const double angle = (from + (to - from) * i / chords) * degree;
        polygon.outer().emplace_back(centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle));
    }
}

struct Regions {
    Regions(const PlaceQuestion& question, double accuracy) : compatible(question.compatible) {
        const double left = question.heading + question.cone.angle / 2;
        const double right = question.heading - question.cone.angle / 2;
        add_arc(cone, question.screen, question.cone.outer, left, right, accuracy);
        add_arc(cone, question.screen, question.cone.inner, right, left, accuracy);
        add_arc(circle, question.circle.centre, question.circle.radius, 360, 0, accuracy);
        circle.outer().pop_back();
        for (const multitask::Point corner : question.room.corners) room.outer().emplace_back(corner.x, corner.y);
        for (Polygon* polygon : {&cone, &circle, &room}) geometry::correct(*polygon);
    }

    [[nodiscard]] bool overlap() const {
        Polygons two;
        geometry::intersection(cone, circle, two);
        if (two.empty()) return false;
        Polygons three;
        geometry::intersection(two, room, three);
        return !three.empty();
    }

    Polygon cone;
    Polygon circle;
    Polygon room;
    bool compatible;
};

void intersect_all(benchmark::State& state, double accuracy) {
    std::vector<Regions> all;
    for (const PlaceQuestion& question : place_questions()) all.emplace_back(question, accuracy);
    for ([[maybe_unused]] const auto iteration : state) {
        std::size_t differences = 0;
        for (const Regions& regions : all) differences += regions.overlap() != regions.compatible ? 1 : 0;
        // Chords cut off slivers, which can change the answer where regions only just touch.
        if (differences > all.size() / 100) return state.SkipWithError("the answers differ from the solver's");
    }
    state.counters["items"] = static_cast<double>(all.size());
}

// The solver promises a centimetre, although it works with true arcs.
BENCHMARK_CAPTURE(intersect_all, coarse, 0.01)->Name("places/boost");
BENCHMARK_CAPTURE(intersect_all, fine, 0.0001)->Name("places/boost_fine");

}  // namespace
}  // namespace extkit::bench
