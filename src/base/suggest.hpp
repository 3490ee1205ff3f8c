#pragma once

// "Did you mean".

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace extkit {

/// Picks the name nearest to a misspelt word from any number of candidates. Letter case is ignored, a swap of
/// neighbours is one typo, and about one typo in three letters is allowed. A tie goes to the name that sorts first.
class Suggester {
public:
    /// Longer words and names are never close.
    static constexpr std::size_t longest_name = 127;

    explicit Suggester(std::string_view word);

    /// `name` must outlive the suggester.
    void offer(std::string_view name);

    /// Whether offering `name` would make it the best.
    [[nodiscard]] bool would_take(std::string_view name) const { return typos_if_better(name).has_value(); }
    /// A quick test that rules out most names which are not close.
    [[nodiscard]] bool may_be_close(std::string_view name) const { return may_be_close(name.size(), letters_of(name)); }
    /// The same for a caller that keeps the `letters_of` its names.
    [[nodiscard]] bool may_be_close(std::size_t length, std::uint64_t letters) const;
    /// A bit for each letter of a word. Some letters share one.
    [[nodiscard]] static std::uint64_t letters_of(std::string_view word);

    /// Empty if nothing was close.
    [[nodiscard]] std::string_view best() const { return best_; }

private:
    [[nodiscard]] std::optional<std::size_t> typos_if_better(std::string_view name) const;

    std::string word_;
    std::uint64_t letters_;
    std::size_t allowed_;
    std::string_view best_;
};

/// The one of `names` that `word` is most likely a misspelling of, or an empty view.
std::string_view closest(std::string_view word, std::span<const std::string_view> names);

}  // namespace extkit
