#pragma once

// The places and headings that several parts allow together.
//
// No outline is ever built. A region that is not empty has a corner where two borders cross, or has a whole circle or
// ray as a border, so it is enough to try the crossings and one point of each border.

#include <optional>
#include <vector>

#include "runtime/multitask/budget.hpp"
#include "runtime/multitask/geometry/shape.hpp"

namespace extkit::multitask {

/// The heading must be within `tolerance` of the direction of `target` or, without one, of `heading`.
struct Bearing {
    std::optional<Point> target;
    double heading = 0;
    double tolerance = 0;
};

class Region {
public:
    struct Mark {
        std::size_t shapes = 0;
        std::size_t bearings = 0;
        std::size_t shape_cost = 0;

        friend bool operator==(Mark, Mark) = default;
    };

    explicit Region(const std::optional<Floor>& floor);

    template <typename Kind>
    void add_shape(const Kind& shape) {
        shapes_.emplace_back(shape);
        shape_cost_ += shape.cost();
    }
    void add(const Bearing& bearing) {
        if (bearing.tolerance < 180) bearings_.push_back(bearing);
    }
    [[nodiscard]] Mark mark() const { return {shapes_.size(), bearings_.size(), shape_cost_}; }
    /// Drops what was added since `mark`.
    void rewind(Mark mark) {
        shapes_.resize(mark.shapes);
        bearings_.resize(mark.bearings);
        shape_cost_ = mark.shape_cost;
    }
    /// What testing one point should take from a budget.
    [[nodiscard]] std::size_t cost() const { return 1 + shape_cost_ + bearings_.size() * bearings_.size(); }

    /// Whether an actor can be at `point`. Right on top of an object, it cannot face it.
    [[nodiscard]] bool contains(Point point) const;
    /// The same for a place that is given, such as a slot. There, any heading faces an object at the same spot.
    [[nodiscard]] bool admits(Point point) const;
    /// A heading that holds at `point`: `preferred` if it does, else the middle of those that do.
    [[nodiscard]] std::optional<double> heading_at(Point point, std::optional<double> preferred = {}) const;

    /// Some point of it, which is `guess` if that is one. Nothing if it is empty or the budget runs out.
    [[nodiscard]] std::optional<Point> find_point(Point guess, Budget& budget);
    /// A point well inside it, for people to look at. `known` is a point of it.
    [[nodiscard]] Point inner_point(Point known, Budget& budget);

    /// A box that it lies in.
    [[nodiscard]] Box bounds() const;
    /// Whether walls cast shadows on it.
    [[nodiscard]] bool has_shadows() const;
    /// Works out its borders, or those that matter in `window`. They stay valid until the next call that takes a
    /// budget.
    const std::vector<Curve>& trace_borders(Budget& budget, const Box& window = {});
    /// Its points where two of those borders cross, or one starts.
    [[nodiscard]] std::vector<Point> corners(Budget& budget) const;
    /// Adds its points where one of those borders crosses a curve of `cuts`.
    void add_crossings(std::span<const Curve> cuts, Budget& budget, std::vector<Point>& points) const;

private:
    [[nodiscard]] bool in_shapes(Point point) const;
    [[nodiscard]] std::optional<Disc> smallest_disc() const;
    void add_heading_borders(const Bearing& a, const Bearing& b);
    template <typename Visitor>
    bool visit_corners(Budget& budget, Visitor visitor) const;

    std::optional<Box> floor_;
    std::vector<Shape> shapes_;
    std::vector<Bearing> bearings_;
    std::size_t shape_cost_ = 0;

    std::vector<Curve> borders_;
    Box box_;
};

}  // namespace extkit::multitask
