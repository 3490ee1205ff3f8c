#include "runtime/multitask/geometry/shape.hpp"

#include <random>

#include "support/catch.hpp"

using namespace extkit::multitask;

TEST_CASE("a shape's nearest point lies in it, and no point of it is nearer") {
    std::mt19937 random(1);
    // Whole numbers put many points right on a centre, an axis or a border.
    const auto draw_point = [&] {
        return Point{static_cast<double>(random() % 11) - 5, static_cast<double>(random() % 11) - 5};
    };
    const auto check = [&](const auto& shape) {
        const Point from = draw_point();
        const Point nearest = shape.nearest(from);
        REQUIRE(shape.contains(nearest));
        double least = endless;
        for (int cell = 0; cell < 41 * 41; ++cell) {
            const int row = cell / 41;
            const Point other{(cell % 41 - 20) * 0.5, (row - 20) * 0.5};
            if (shape.contains(other)) least = std::min(least, distance(from, other));
        }
        REQUIRE(distance(from, nearest) <= least + 4 * slack);
    };
    for (int round = 0; round < 300; ++round) {
        const auto inner = static_cast<double>(random() % 3);
        const auto heading = static_cast<double>(random() % 24 * 15);
        const auto half = static_cast<double>(random() % 13 * 15);
        check(Sector{draw_point(), direction(heading), direction(half), inner, inner + 3});
        check(Disc{draw_point(), inner});
        const std::vector<Point> corners = {draw_point(), draw_point(), draw_point(), draw_point(), draw_point()};
        check(Outline{corners});
    }
}
