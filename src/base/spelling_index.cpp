#include "base/spelling_index.hpp"

#include <algorithm>
#include <utility>

#include "base/suggest.hpp"
#include "base/text.hpp"

namespace extkit {

SpellingIndex::SpellingIndex(const std::vector<std::string_view>& names) {
    entries_.reserve(names.size());
    for (const std::string_view name : names) entries_.push_back({lower(name), name});
    std::ranges::sort(entries_, {}, &Entry::lowered);
}

std::size_t SpellingIndex::first_from(std::string_view lowered) const {
    const auto sorts_before = [&](const Entry& entry) { return std::string_view(entry.lowered) < lowered; };
    return static_cast<std::size_t>(std::ranges::partition_point(entries_, sorts_before) - entries_.begin());
}

void SpellingIndex::for_each_one_typo_away(const std::string& word,
                                           const std::function<void(std::string_view)>& visit) const {
    const auto try_spelling = [&](const std::string& spelling) {
        for (std::size_t i = first_from(spelling); i < entries_.size() && entries_[i].lowered == spelling; ++i)
            visit(entries_[i].name);
    };
    try_spelling(word);
    for (std::size_t at = 0; at <= word.size(); ++at) {
        const std::string head = word.substr(0, at);
        const std::string_view rest = std::string_view(word).substr(at);
        if (!rest.empty()) try_spelling(concat({head, rest.substr(1)}));
        if (rest.size() > 1) try_spelling(concat({head, rest.substr(1, 1), rest.substr(0, 1), rest.substr(2)}));
        // Only the letters that follow this head in some name are worth inserting or substituting.
        for (std::size_t i = first_from(head + '\0'); i < entries_.size() && entries_[i].lowered.starts_with(head);) {
            std::string longer = entries_[i].lowered.substr(0, at + 1);
            try_spelling(concat({longer, rest}));
            if (!rest.empty()) try_spelling(concat({longer, rest.substr(1)}));
            if (longer.back() == '\xFF') break;
            longer.back() = static_cast<char>(static_cast<unsigned char>(longer.back()) + 1);
            i = first_from(longer);
        }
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
    const std::size_t middle = first_from(lowered);
    const std::size_t first = std::min(middle - std::min(middle, count / 2), entries_.size() - count);
    for (std::size_t i = first; i < first + count; ++i) offer(entries_[i].name);
    return suggester.best();
}

}  // namespace extkit
