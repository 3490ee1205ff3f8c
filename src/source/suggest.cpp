#include "source/suggest.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "source/text.hpp"

namespace extkit {
namespace {

constexpr std::size_t longest_name = 127;
constexpr std::size_t most_slips = 4;

/// At most the edit distance, and far cheaper: each letter of `name` that `word` lacks takes a slip.
std::size_t foreign_letters(std::string_view word, std::string_view name) {
    const auto place = [](char c) { return static_cast<unsigned char>(lower(c)) % 64U; };
    std::uint64_t letters = 0;
    for (const char c : word) letters |= std::uint64_t{1} << place(c);
    std::size_t count = 0;
    for (const char c : name) count += static_cast<std::size_t>(~letters >> place(c) & 1U);
    return count;
}

/// The edit distance with swaps, or more than `allowed` as soon as that is certain. `word` is in lower case.
std::size_t slips_between(std::string_view word, std::string_view name, std::size_t allowed) {
    // Names of one family differ in a few letters only, so most of the work is saved by dropping the equal ends.
    while (!word.empty() && !name.empty() && word.front() == lower(name.front())) {
        word.remove_prefix(1);
        name.remove_prefix(1);
    }
    while (!word.empty() && !name.empty() && word.back() == lower(name.back())) {
        word.remove_suffix(1);
        name.remove_suffix(1);
    }
    std::array<std::array<std::uint8_t, longest_name + 1>, 3> rows;
    for (std::size_t j = 0; j <= name.size(); ++j) rows[0][j] = static_cast<std::uint8_t>(j);
    for (std::size_t i = 1; i <= word.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i + 2) % 3];
        const auto& two_above = rows[(i + 1) % 3];
        std::uint8_t least = row[0] = static_cast<std::uint8_t>(i);
        for (std::size_t j = 1; j <= name.size(); ++j) {
            const char letter = lower(name[j - 1]);
            int slips = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (word[i - 1] == letter ? 0 : 1)});
            if (i > 1 && j > 1 && word[i - 2] == letter && word[i - 1] == lower(name[j - 2])) {
                slips = std::min(slips, two_above[j - 2] + 1);
            }
            row[j] = static_cast<std::uint8_t>(slips);
            least = std::min(least, row[j]);
        }
        if (least > allowed) return least;
    }
    return rows[word.size() % 3][name.size()];
}

}  // namespace

Suggester::Suggester(std::string_view word)
    : word_(lower(word)), allowed_(word.size() < 2 ? 0 : std::clamp<std::size_t>(word.size() / 3, 1, most_slips)) {}

void Suggester::offer(std::string_view name) {
    const std::size_t longer = std::max(name.size(), word_.size());
    if (longer > longest_name || longer - std::min(name.size(), word_.size()) > allowed_) return;
    if (foreign_letters(word_, name) > allowed_ || foreign_letters(name, word_) > allowed_) return;
    const std::size_t slips = slips_between(word_, name, allowed_);
    if (slips < allowed_ || (slips == allowed_ && (best_.empty() || name < best_))) {
        allowed_ = slips;
        best_ = name;
    }
}

std::string_view closest(std::string_view word, std::span<const std::string_view> names) {
    Suggester suggester(word);
    for (const std::string_view name : names) suggester.offer(name);
    return suggester.best();
}

}  // namespace extkit
