#pragma once

// Finds what lies in a box, at a cost that follows the box and not the number of items.

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "runtime/multitask/geometry/box.hpp"

namespace extkit::multitask {

/// An `Item` has a finite `box()` and an `operator<`. The order of every visit follows from the items alone, and not
/// from the order in which they came, so that a restored run decides as the unbroken one does.
template <typename Item>
class Grid {
public:
    /// Up to this many items, going through all of them is quickest.
    static constexpr std::size_t few = 16;

    explicit Grid(double cell_size = 8) : cell_size_(cell_size) {}

    [[nodiscard]] std::size_t size() const { return items_.size(); }
    /// In their order.
    [[nodiscard]] const std::vector<Item>& items() const { return items_; }
    /// The item that is neither before nor after `key`, or null.
    [[nodiscard]] const Item* find(const Item& key) const {
        const auto found = std::lower_bound(items_.begin(), items_.end(), key);
        return found == items_.end() || key < *found ? nullptr : &*found;
    }

    /// Adds the item, or replaces the one that `find` gives for it.
    void put(const Item& item) {
        const auto found = std::lower_bound(items_.begin(), items_.end(), item);
        if (found == items_.end() || item < *found) {
            items_.insert(found, item);
        } else {
            if (indexed_) unlist(*found);
            *found = item;
        }
        if (indexed_) return list(item);
        indexed_ = size() > few;
        for (std::size_t i = 0; indexed_ && i < size(); ++i) list(items_[i]);
    }

    void erase(const Item& key) {
        const Item* found = find(key);
        if (!found) return;
        if (indexed_) unlist(*found);
        items_.erase(items_.begin() + (found - items_.data()));
    }

    /// Tests each item that touches `box` once, until a test holds.
    template <typename Test>
    bool any_in(const Box& box, Test test) const {
        const auto holds = [&](const Item& item) { return item.box().within(box).gap() <= 0 && test(item); };
        const Cells cells = cells_of(box);
        if (size() <= few || cells.count() > static_cast<std::int64_t>(size() / 2))
            return std::any_of(items_.begin(), items_.end(), holds);
        for (std::int64_t y = cells.low_y; y <= cells.high_y; ++y) {
            for (std::int64_t x = cells.low_x; x <= cells.high_x; ++x) {
                const auto cell = cells_.find(key_of(x, y));
                if (cell == cells_.end()) continue;
                for (const Item& item : cell->second) {
                    // An item in several cells is tested in the first that the box shares with it.
                    const Point low = item.box().low;
                    const bool first =
                        (x == cells.low_x || x == cell_of(low.x)) && (y == cells.low_y || y == cell_of(low.y));
                    if (first && holds(item)) return true;
                }
            }
        }
        return std::any_of(large_.begin(), large_.end(), holds);
    }

    template <typename Visit>
    void for_each_in(const Box& box, Visit visit) const {
        any_in(box, [&](const Item& item) {
            visit(item);
            return false;
        });
    }

private:
    struct Cells {
        std::int64_t low_x = 0;
        std::int64_t low_y = 0;
        std::int64_t high_x = 0;
        std::int64_t high_y = 0;

        [[nodiscard]] std::int64_t count() const { return (high_x - low_x + 1) * (high_y - low_y + 1); }
    };

    static std::int64_t key_of(std::int64_t x, std::int64_t y) { return y * 0x4000'0001 + x; }

    [[nodiscard]] std::int64_t cell_of(double coordinate) const {
        return static_cast<std::int64_t>(std::floor(std::clamp(coordinate / cell_size_, -1e8, 1e8)));
    }

    [[nodiscard]] Cells cells_of(const Box& box) const {
        return {cell_of(box.low.x), cell_of(box.low.y), cell_of(box.high.x), cell_of(box.high.y)};
    }

    /// Applies `change` to each list that the item belongs in, at the item's place there.
    template <typename Change>
    void change_lists(const Item& item, Change change) {
        constexpr std::int64_t most_cells = 64;
        const auto apply = [&](std::vector<Item>& all) { change(all, std::lower_bound(all.begin(), all.end(), item)); };
        const Cells cells = cells_of(item.box());
        if (cells.count() > most_cells) return apply(large_);
        for (std::int64_t y = cells.low_y; y <= cells.high_y; ++y) {
            for (std::int64_t x = cells.low_x; x <= cells.high_x; ++x) {
                std::vector<Item>& cell = cells_[key_of(x, y)];
                apply(cell);
                if (cell.empty()) cells_.erase(key_of(x, y));
            }
        }
    }

    void list(const Item& item) {
        change_lists(item, [&item](std::vector<Item>& all, auto at) { all.insert(at, item); });
    }

    void unlist(const Item& item) {
        change_lists(item, [](std::vector<Item>& all, auto at) { all.erase(at); });
    }

    double cell_size_;
    bool indexed_ = false;
    std::vector<Item> items_;
    std::vector<Item> large_;  ///< Those that span too many cells to be listed in each.
    std::unordered_map<std::int64_t, std::vector<Item>> cells_;
};

}  // namespace extkit::multitask
