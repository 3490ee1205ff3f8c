#pragma once

// The things or slots that one name can mean. A long list is searched outwards from a point, and only as far as
// needed, so that a town costs each actor little more than a room does.

#include <utility>
#include <vector>

#include "runtime/multitask/geometry/grid.hpp"
#include "runtime/multitask/program.hpp"

namespace extkit::multitask {

class Matches {
public:
    /// Ids with their squared distances. Cursors that end in the reverse order of their starts can share one.
    using Scratch = std::vector<std::pair<double, Index>>;

    struct Cursor {
        Point from;
        bool outwards = false;  ///< Otherwise it goes through the whole list, in the order of the scene.
        std::size_t first = 0;  ///< Its part of the scratch space, from here up to `end`.
        std::size_t end = 0;
        std::size_t at = 0;
        std::size_t seen = 0;
        double radius = 0;  ///< All within this distance have been seen.
    };

    /// Adds an id, or moves it.
    void put(Index id, Point position) { grid_.put({id, position}); }
    void erase(Index id) { grid_.erase({id}); }

    [[nodiscard]] std::size_t size() const { return grid_.size(); }
    [[nodiscard]] bool is_long() const { return size() > Grid<Entry>::few; }
    [[nodiscard]] Index operator[](std::size_t index) const { return grid_.items()[index].id; }
    /// The next id, or `none`. It may leave out those that are farther than `reach`.
    [[nodiscard]] Index next(Cursor& cursor, double reach, Scratch& scratch) const;

    /// Whether `test` holds for an id that is within `radius`.
    template <typename Test>
    [[nodiscard]] bool any_near(Point from, double radius, Test test) const {
        return grid_.any_in(Box::around(from, radius), [&](const Entry& entry) {
            return distance(from, entry.position) <= radius && test(entry.id);
        });
    }

    /// The nearest id for which `test` holds, or `none`.
    template <typename Test>
    [[nodiscard]] Index nearest(Point from, Test test) const {
        Scratch scratch;
        Cursor cursor{.from = from, .outwards = true};
        Index id = next(cursor, endless, scratch);
        while (id != none && !test(id)) id = next(cursor, endless, scratch);
        return id;
    }

private:
    struct Entry {
        Index id = none;
        Point position;

        [[nodiscard]] Box box() const { return {position, position}; }
        friend bool operator<(const Entry& a, const Entry& b) { return a.id < b.id; }
    };

    Grid<Entry> grid_;
};

}  // namespace extkit::multitask
