#pragma once

// Every way in which two hands can still be filled, as nine bits, so that hands never need a search.

#include <array>
#include <cstdint>

#include "runtime/multitask/program.hpp"

namespace extkit::multitask {

/// The item in each hand: a symbol or, counted after them, a portable thing.
struct Grip {
    Symbol left = none;
    Symbol right = none;
};

class Hands {
public:
    /// Each gives whether any way is left.
    bool hold(Symbol item, Hand hand) {
        if (items_[1] == none) items_[1] = item;
        if (items_[1] != item && items_[2] == none) items_[2] = item;
        if (items_[1] != item && items_[2] != item) return false;
        const unsigned content = items_[1] == item ? 1 : 2;
        const unsigned left = in_left(content);
        const unsigned right = in_right(content);
        return keep(pick(hand, left & ~right, right & ~left, left ^ right, left & right));
    }

    bool free(Hand hand) { return keep(pick(hand, in_left(0), in_right(0), in_left(0) | in_right(0), 1)); }

    [[nodiscard]] bool names(Symbol item) const { return items_[1] == item || items_[2] == item; }

    /// The way that keeps most items where they are `now`, and then leaves the left hand free if it can.
    [[nodiscard]] Grip example(Grip now = {}) const {
        Grip best;
        int most_kept = -1;
        for (unsigned way = 0; way < 9; ++way) {
            const Grip grip{items_[way / 3], items_[way % 3]};
            const int kept = (grip.left != none && grip.left == now.left ? 1 : 0) +
                             (grip.right != none && grip.right == now.right ? 1 : 0);
            if ((ways_ >> way & 1U) == 0 || kept <= most_kept) continue;
            best = grip;
            most_kept = kept;
        }
        return best;
    }

private:
    // Bit `3 * left + right` stands for a way, where a hand's content is an index into `items_`.
    static constexpr unsigned in_left(unsigned content) { return 0b000'000'111U << 3 * content; }
    static constexpr unsigned in_right(unsigned content) { return 0b001'001'001U << content; }

    static constexpr unsigned pick(Hand hand, unsigned left, unsigned right, unsigned either, unsigned both) {
        return hand == Hand::left ? left : hand == Hand::right ? right : hand == Hand::either ? either : both;
    }

    bool keep(unsigned ways) {
        ways_ &= ways;
        return ways_ != 0;
    }

    std::array<Symbol, 3> items_{none, none, none};  ///< Nothing, and the two items named so far.
    unsigned ways_ = 0b111'111'111U;
};

}  // namespace extkit::multitask
