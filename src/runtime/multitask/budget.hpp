#pragma once

#include <cstddef>

namespace extkit::multitask {

/// The work that a search may still do.
class Budget {
public:
    explicit Budget(std::size_t limit = 0) : left_(limit) {}

    /// Whether any is left afterwards.
    bool spend(std::size_t work) {
        left_ = work < left_ ? left_ - work : 0;
        return left_ > 0;
    }

    [[nodiscard]] bool spent() const { return left_ == 0; }
    [[nodiscard]] std::size_t left() const { return left_; }

private:
    std::size_t left_;
};

}  // namespace extkit::multitask
