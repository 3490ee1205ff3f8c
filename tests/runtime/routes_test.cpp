#include "runtime/multitask/planner/routes.hpp"

#include <random>
#include <utility>

#include "support/catch.hpp"

namespace extkit::multitask {

namespace {

/// Dijkstra's search over the points beside the ends of all the walls. Infinite if there is no way.
double plain_distance(const std::vector<Segment>& walls, Point start, Point goal) {
    std::vector<Point> points{start, goal};
    for (const Segment& wall : walls) {
        const Point along = Curve::segment(wall.from, wall.to).along * 1e-3;
        for (const Point aside : {left_of(along), left_of(along) * -1})
            points.insert(points.end(), {wall.from - along + aside, wall.to + along + aside});
    }
    std::vector<double> walked(points.size(), endless);
    std::vector<bool> done(points.size());
    walked[0] = 0;
    for (std::size_t next = 0; next != 1 && walked[next] != endless;) {
        const std::size_t from = std::exchange(next, 1);
        done[from] = true;
        for (std::size_t to = 1; to < points.size(); ++to) {
            const double total = walked[from] + distance(points[from], points[to]);
            const auto blocks = [&](const Segment& wall) {
                return wall.blocks(points[from], points[to]) || wall.touches(points[to]);
            };
            if (!done[to] && total < walked[to] && std::none_of(walls.begin(), walls.end(), blocks)) walked[to] = total;
            if (!done[to] && walked[to] < walked[next]) next = to;
        }
    }
    return walked[1];
}

}  // namespace

TEST_CASE("a walk that learns of walls as it meets them is as short as one that knows them all") {
    std::mt19937 random(1);
    const auto corner = [&] {
        return Point{static_cast<double>(random() % 5 * 6), static_cast<double>(random() % 5 * 6)};
    };
    int shut = 0;
    int detours = 0;
    for (int round = 0; round < 12; ++round) {
        Walls walls;
        for (int i = 0; i < 45; ++i) {
            const Point from = corner();
            walls.put(Segment::between(from, from + (random() % 2 == 0 ? Point{6, 0} : Point{0, 6})));
        }
        Routes routes(walls, std::nullopt);
        const Point start = corner() + Point{2, 1};
        routes.start_at(start);
        for (int i = 0; i < 4; ++i) {
            const Point goal = corner() + Point{3, 4};
            Budget budget(10'000'000);
            const std::optional<Walk> walk = routes.walk_to(goal, endless, budget);
            const double wanted = plain_distance(walls.items(), start, goal);
            REQUIRE(walk.has_value() == (wanted != endless));
            if (walk) REQUIRE(walk->length == Approx(wanted));
            if (walk) REQUIRE(distance(start, goal) <= routes.range());
            shut += walk ? 0 : 1;
            detours += walk && walk->path.size() > 3 ? 1 : 0;
        }
    }
    CHECK(shut > 2);
    CHECK(detours > 10);
}

TEST_CASE("a grid finds each item that touches a box once, in an order that does not depend on its past") {
    std::mt19937 random(2);
    const auto point = [&] {
        return Point{static_cast<double>(random() % 400) - 200, static_cast<double>(random() % 400) - 200};
    };
    Walls changed;
    for (int i = 0; i < 600; ++i) {
        const Point from = point();
        changed.put(Segment::between(from, i % 20 == 0 ? point() : from + point() * 0.1));
        if (i % 3 == 0) changed.erase(Segment(changed.items()[random() % changed.size()]));
    }
    Walls fresh;
    for (const Segment& wall : changed.items()) fresh.put(wall);
    for (int i = 0; i < 100; ++i) {
        const Box box = Box::around(point(), i);
        const auto found_in = [&](const Walls& walls) {
            std::vector<Segment> found;
            walls.for_each_in(box, [&](const Segment& wall) { found.push_back(wall); });
            return found;
        };
        std::vector<Segment> found = found_in(changed);
        REQUIRE((found == found_in(fresh)));
        std::vector<Segment> wanted = changed.items();
        std::erase_if(wanted, [&](const Segment& wall) { return wall.box().within(box).gap() > 0; });
        std::sort(found.begin(), found.end());
        REQUIRE((found == wanted));
    }
}

}  // namespace extkit::multitask
