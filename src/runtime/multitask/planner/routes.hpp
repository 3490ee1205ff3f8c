#pragma once

// The shortest walk around walls into a region. Such a walk bends only at the ends of walls.
//
// It starts as if there were no walls, and learns of those that the walk it found runs into, until a walk runs into
// none. So the cost follows the walls that are in the way, and a locked room is known as soon as its own walls are.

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
    Routes(const Walls& walls, const std::optional<Floor>& floor);

    /// Where the following walks start.
    void start_at(Point start);
    /// Drops what it has found out about walks from there. Call it after the walls have changed.
    void forget();
    /// Each gives nothing if there is no walk of at most `longest` metres.
    [[nodiscard]] std::optional<Walk> walk_to(Point goal, double longest, Budget& budget);
    [[nodiscard]] std::optional<Walk> walk_into(Region& region, double longest, Budget& budget);
    /// How far from the start a walk can end, as the crow flies. Finite once a walk has shown that it is shut in.
    [[nodiscard]] double range() const;

private:
    struct Bend {
        Point point;
        double walked = endless;
        double to_go = 0;  ///< At least.
        Index previous = none;
        bool settled = false;
        Point tip;  ///< The end of the wall that it is beside.
    };

    /// Walls that have kept a walk from its goal, and so may from the next seat in the same locked house.
    struct Barrier {
        Box box;
        std::vector<Segment> walls;
        std::vector<Point> reached;  ///< All the bends on this side of them.
    };

    struct Answer {
        Point goal;
        double longest = 0;  ///< If there is no walk, there is none of up to this length.
        std::optional<Walk> walk;
    };

    [[nodiscard]] bool clear(Point from, Point to);
    [[nodiscard]] bool on_wall(Point point) const;
    void lay_out_bends(const Box& goals);
    /// Looks out from a bend that is settled, and gives the next to settle, or `none`. This is A*.
    Index settle_next(Index last, double longest);
    void note_enclosure();
    void note_barrier();
    [[nodiscard]] bool is_barred(Point goal) const;
    /// The wall and some of those in `area` that are joined to it, in order: as a rule, one house.
    [[nodiscard]] std::vector<Segment> joined_to(const Segment& wall, const Box& area, int round) const;
    /// The unknown walls that a path runs into, roughly from its end to its start.
    [[nodiscard]] std::vector<Segment> unknown_on(const std::vector<Point>& path) const;
    template <typename Goals>
    std::optional<Walk> among_known(double longest, Budget& budget, Goals goals_from);
    template <typename Prepare, typename Goals>
    std::optional<Walk> shortest(const Box& goals, double longest, Budget& budget, Prepare prepare, Goals goals_from);
    std::optional<Walk> walk_within(const Box& window, Region& region, double longest, Budget& budget);

    const Walls& walls_;
    Box floor_;
    Point start_;
    Box enclosure_;                ///< No walk leaves it.
    std::vector<Segment> around_;  ///< The walls that showed this.
    std::vector<Segment> known_;   ///< In order.
    std::vector<Barrier> barriers_;
    std::vector<Answer> answers_;
    std::optional<Segment> last_blocker_;
    std::vector<Curve> wall_sides_;
    std::vector<Bend> bends_;  ///< The start, then the points beside the ends of the known walls.
};

}  // namespace extkit::multitask
