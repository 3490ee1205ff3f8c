#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace extkit {

/// "Did you mean" among many names, at a cost that does not grow with their number. It always finds a name that is one
/// typo away. For a worse misspelling it looks among the names that sort near it. Safe to use from several threads.
class SpellingIndex {
public:
    using Filter = std::function<bool(std::string_view)>;

    SpellingIndex() = default;
    /// The names must outlive the index.
    explicit SpellingIndex(const std::vector<std::string_view>& names);

    /// The name that `word` is most likely a misspelling of, among those that `accepts`. Or an empty view.
    [[nodiscard]] std::string_view nearest(std::string_view word, const Filter& accepts = {}) const;

private:
    struct Entry {
        std::string lowered;
        std::string_view name;
        std::uint64_t letters = 0;
    };
    using Entries = std::span<const Entry>;

    /// Of entries that are alike up to `at`, those that have `letter` there.
    [[nodiscard]] static Entries going_on_with(Entries entries, std::size_t at, char letter);
    void for_each_one_typo_away(std::string_view word, const std::function<void(std::string_view)>& visit) const;

    std::vector<Entry> entries_;  ///< Sorted.
};

}  // namespace extkit
