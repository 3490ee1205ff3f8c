#pragma once

// The shortest walk around walls into a region. Such a walk bends only at the ends of walls.

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/multitask/geometry/region.hpp"
#include "runtime/multitask/program.hpp"

namespace extkit::multitask {

struct Walk {
    std::vector<Point> path;  ///< With both ends, which are one point if there is no need to move.
    double length = 0;
};

class Routes {
public:
    explicit Routes(const Scene& scene);

    /// Where the following walks start.
    void start_at(Point start);
    /// Each gives nothing if there is no walk of at most `longest` metres.
    [[nodiscard]] std::optional<Walk> walk_to(Point goal, double longest);
    [[nodiscard]] std::optional<Walk> walk_into(Region& region, double longest, Budget& budget);

private:
    struct Bend {
        Point point;
        double walked = endless;
        Index previous = none;
        bool settled = false;
    };

    enum class View : std::uint8_t { unknown, clear, blocked };

    [[nodiscard]] bool clear(Point from, Point to) const;
    [[nodiscard]] bool on_wall(Point point) const;
    bool connected(Index a, Index b);
    /// The bend that is the `rank`th nearest on foot, the start being the first. Dijkstra's search, run on demand.
    Index nearest_bend(std::size_t rank);
    template <typename Goals>
    std::optional<Walk> shortest(double longest, Goals goals_from);

    std::span<const Wall> walls_;
    std::vector<Curve> wall_sides_;
    std::vector<Bend> bends_;  ///< The start, then the points beside the ends of the walls.
    std::vector<View> views_;  ///< Between each two bends, as far as it has been needed.
    std::vector<Index> settled_;
    std::size_t relaxed_ = 0;  ///< How many of the settled bends have been looked out from.
};

}  // namespace extkit::multitask
