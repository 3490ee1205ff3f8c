#include "base/suggest.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/text.hpp"

namespace extkit {
namespace {

constexpr std::size_t most_typos = 4;

bool has_more_bits(std::uint64_t bits, std::size_t count) {
    for (; count > 0; --count) bits &= bits - 1;
    return bits != 0;
}

/// The edit distance with swaps, or more than `allowed` as soon as that is certain. `word` is in lower case, and the
/// lengths differ by no more than `allowed`.
std::size_t typos_between(std::string_view word, std::string_view name, std::size_t allowed) {
    // Names of one family differ in a few letters only, so most of the work is saved by dropping the equal ends.
    while (!word.empty() && !name.empty() && word.front() == lower(name.front())) {
        word.remove_prefix(1);
        name.remove_prefix(1);
    }
    while (!word.empty() && !name.empty() && word.back() == lower(name.back())) {
        word.remove_suffix(1);
        name.remove_suffix(1);
    }
    std::array<std::array<std::uint8_t, Suggester::longest_name + 1>, 3> rows;
    for (std::size_t j = 0; j <= name.size(); ++j) rows[0][j] = static_cast<std::uint8_t>(j);
    const auto too_many = static_cast<std::uint8_t>(allowed + 1);
    for (std::size_t i = 1; i <= word.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i + 2) % 3];
        const auto& two_above = rows[(i + 1) % 3];
        std::uint8_t least = row[0] = static_cast<std::uint8_t>(i);
        // Further from the diagonal, the difference in length alone is too much.
        const std::size_t first = std::max(i, allowed + 1) - allowed;
        const std::size_t last = std::min(name.size(), i + allowed);
        if (first > 1) row[first - 1] = too_many;
        if (last < name.size()) row[last + 1] = too_many;
        for (std::size_t j = first; j <= last; ++j) {
            const char letter = lower(name[j - 1]);
            int edits = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (word[i - 1] == letter ? 0 : 1)});
            if (i > 1 && j > 1 && word[i - 2] == letter && word[i - 1] == lower(name[j - 2])) {
                edits = std::min(edits, two_above[j - 2] + 1);
            }
            row[j] = static_cast<std::uint8_t>(edits);
            least = std::min(least, row[j]);
        }
        if (least > allowed) return least;
    }
    return rows[word.size() % 3][name.size()];
}

}  // namespace

std::uint64_t Suggester::letters_of(std::string_view word) {
    static constexpr auto bits = [] {
        std::array<std::uint64_t, 256> table{};
        for (std::size_t byte = 0; byte < table.size(); ++byte)
            table[byte] = std::uint64_t{1} << static_cast<unsigned char>(lower(static_cast<char>(byte))) % 64U;
        return table;
    }();
    std::uint64_t letters = 0;
    for (const char c : word) letters |= bits[static_cast<unsigned char>(c)];
    return letters;
}

Suggester::Suggester(std::string_view word)
    : word_(lower(word)),
      letters_(letters_of(word)),
      allowed_(word.size() < 2 ? 0 : std::clamp<std::size_t>(word.size() / 3, 1, most_typos)) {}

bool Suggester::may_be_close(std::size_t length, std::uint64_t letters) const {
    const std::size_t longer = std::max(length, word_.size());
    if (longer > longest_name || longer - std::min(length, word_.size()) > allowed_) return false;
    // Each letter that only one of the words has costs at least one edit. This bound is far cheaper than the distance.
    return !has_more_bits(letters & ~letters_, allowed_) && !has_more_bits(letters_ & ~letters, allowed_);
}

std::optional<std::size_t> Suggester::typos_if_better(std::string_view name) const {
    if (!may_be_close(name)) return std::nullopt;
    const std::size_t typos = typos_between(word_, name, allowed_);
    const bool is_better = typos < allowed_ || (typos == allowed_ && (best_.empty() || name < best_));
    return is_better ? std::optional(typos) : std::nullopt;
}

void Suggester::offer(std::string_view name) {
    if (const std::optional<std::size_t> typos = typos_if_better(name)) {
        allowed_ = *typos;
        best_ = name;
    }
}

std::string_view closest(std::string_view word, std::span<const std::string_view> names) {
    Suggester suggester(word);
    for (const std::string_view name : names) suggester.offer(name);
    return suggester.best();
}

}  // namespace extkit
