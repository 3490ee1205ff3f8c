#pragma once

// "Did you mean".

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace extkit {

/// Picks the name nearest to a misspelt word from any number of offers. Letter case is ignored, a swap of neighbours
/// is one slip, and about one slip in three letters is allowed. A tie goes to the name that sorts first.
class Suggester {
public:
    explicit Suggester(std::string_view word);

    /// `name` must outlive the suggester.
    void offer(std::string_view name);

    /// Empty if nothing was close.
    [[nodiscard]] std::string_view best() const { return best_; }

private:
    std::string word_;
    std::uint64_t letters_;
    std::size_t allowed_;
    std::string_view best_;
};

/// The one of `names` that `word` is most likely a misspelling of, or an empty view.
std::string_view closest(std::string_view word, std::span<const std::string_view> names);

}  // namespace extkit
