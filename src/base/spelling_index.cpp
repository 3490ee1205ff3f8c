#include "base/spelling_index.hpp"

#include <algorithm>

#include "base/suggest.hpp"
#include "base/text.hpp"

namespace extkit {

SpellingIndex::SpellingIndex(const std::vector<std::string_view>& names) {
    entries_.reserve(names.size());
    for (const std::string_view name : names) entries_.push_back({lower(name), name, Suggester::letters_of(name)});
    std::ranges::sort(entries_, {}, &Entry::lowered);
}

SpellingIndex::Entries SpellingIndex::going_on_with(Entries entries, std::size_t at, char letter) {
    const auto letter_at = [at](const Entry& entry) {
        return at < entry.lowered.size() ? static_cast<unsigned char>(entry.lowered[at]) : -1;
    };
    const int wanted = static_cast<unsigned char>(letter);
    const auto first = std::ranges::lower_bound(entries, wanted, {}, letter_at);
    return {first, std::ranges::upper_bound(first, entries.end(), wanted, {}, letter_at)};
}

void SpellingIndex::for_each_one_typo_away(std::string_view word,
                                           const std::function<void(std::string_view)>& visit) const {
    const auto try_ending = [&](Entries entries, std::size_t at, std::string_view ending) {
        const auto ending_of = [at](const Entry& entry) { return std::string_view(entry.lowered).substr(at); };
        for (auto entry = std::ranges::lower_bound(entries, ending, {}, ending_of);
             entry != entries.end() && ending_of(*entry) == ending; ++entry)
            visit(entry->name);
    };
    // Those that start as the word does, up to `at`.
    Entries alike = entries_;
    try_ending(alike, 0, word);
    for (std::size_t at = 0; !alike.empty(); ++at) {
        const std::string_view rest = word.substr(at);
        if (!rest.empty()) try_ending(alike, at, rest.substr(1));
        if (rest.size() > 1)
            try_ending(going_on_with(going_on_with(alike, at, rest[1]), at + 1, rest[0]), at + 2, rest.substr(2));
        // Only the letters that follow in some name are worth inserting or substituting.
        for (Entries left = alike; !left.empty();) {
            const bool ends_here = left.front().lowered.size() == at;
            const Entries longer = ends_here ? left.first(1) : going_on_with(left, at, left.front().lowered[at]);
            if (!ends_here) try_ending(longer, at + 1, rest);
            if (!ends_here && !rest.empty()) try_ending(longer, at + 1, rest.substr(1));
            left = left.subspan(longer.size());
        }
        alike = rest.empty() ? Entries() : going_on_with(alike, at, rest.front());
    }
}

std::string_view SpellingIndex::nearest(std::string_view word, const Filter& accepts) const {
    constexpr std::size_t neighbourhood = 1024;
    Suggester suggester(word);
    const auto offer = [&](std::string_view name) {
        if (!accepts || (suggester.would_take(name) && accepts(name))) suggester.offer(name);
    };
    if (word.size() > Suggester::longest_name) return {};
    const std::string lowered = lower(word);
    if (entries_.size() > neighbourhood / 4) {
        for_each_one_typo_away(lowered, offer);
        if (!suggester.best().empty()) return suggester.best();
    }
    const std::size_t count = std::min(entries_.size(), neighbourhood);
    const auto middle =
        static_cast<std::size_t>(std::ranges::lower_bound(entries_, lowered, {}, &Entry::lowered) - entries_.begin());
    const std::size_t first = std::min(middle - std::min(middle, count / 2), entries_.size() - count);
    for (const Entry& entry : std::span(entries_).subspan(first, count)) {
        if (suggester.may_be_close(entry.name.size(), entry.letters)) offer(entry.name);
    }
    return suggester.best();
}

}  // namespace extkit
