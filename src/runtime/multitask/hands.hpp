#pragma once

// Every way in which two hands can still be filled, as nine bits, so that hands never need a search.

#include <array>
#include <cstdint>
#include <utility>

#include "runtime/multitask/program.hpp"

namespace extkit::multitask {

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

    /// The items in the left and the right hand, in the way that leaves the left hand free if it can.
    [[nodiscard]] std::pair<Symbol, Symbol> example() const {
        unsigned way = 0;
        while (way < 8 && (ways_ >> way & 1U) == 0) ++way;
        return {items_[way / 3], items_[way % 3]};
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
