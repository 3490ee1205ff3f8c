#include "schema/learned_keys.hpp"

#include "base/text.hpp"

namespace extkit {

void LearnedKeys::add(const KeyMatch& match) {
    if (match.is_known()) {
        listed_.insert(match.listed);
    } else if (match.table->any_key == nullptr || match.table->unknown.mode > KeyPolicy::Mode::open) {
        add(match.table_identity(), match.name);
    }
}

void LearnedKeys::add(const void* set, std::string_view word) {
    unlisted_[set][lower(word)].emplace(word);
}

void LearnedKeys::merge(LearnedKeys&& other) {
    listed_.insert(other.listed_.begin(), other.listed_.end());
    for (auto& [set, words] : other.unlisted_) {
        for (auto& [word, spellings] : words) unlisted_[set][word].merge(spellings);
    }
}

bool LearnedKeys::has(const KeyMatch& match) const {
    return match.is_known() ? listed_.contains(match.listed)
                            : has(match.table_identity(), match.name, match.table->case_matters);
}

bool LearnedKeys::has(const void* set, std::string_view word, bool case_matters) const {
    const auto words = unlisted_.find(set);
    if (words == unlisted_.end()) return false;
    const auto spellings = words->second.find(lower(word));
    return spellings != words->second.end() && (!case_matters || spellings->second.contains(word));
}

std::vector<std::string_view> LearnedKeys::unlisted(const void* set) const {
    std::vector<std::string_view> all;
    if (const auto words = unlisted_.find(set); words != unlisted_.end()) {
        for (const auto& [word, spellings] : words->second) all.push_back(*spellings.begin());
    }
    return all;
}

}  // namespace extkit
