#include "document/flag_rounds.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "expand/tree.hpp"

namespace extkit {
namespace {

constexpr std::size_t most_rounds = 256;

}  // namespace

FlagRounds::FlagRounds(std::span<const std::string> given) {
    const std::set<std::string> sorted(given.begin(), given.end());
    queue_.push_back({{sorted.begin(), sorted.end()}, {}});
    queued_.insert(queue_.front().flags);
}

bool FlagRounds::next() {
    if (taken_ == std::min(queue_.size(), most_rounds)) return false;
    ++taken_;
    return true;
}

void FlagRounds::learn(const Document& document) {
    for (const std::string& flag : detail::Access::tree(document).tested_flags) {
        if (!is_first() && queue_.size() > most_rounds) return;
        std::vector<std::string> switched = flags();
        if (std::erase(switched, flag) == 0) switched.insert(std::ranges::lower_bound(switched, flag), flag);
        if (queued_.insert(switched).second) queue_.push_back({std::move(switched), is_first() ? flag : ""});
    }
}

std::string FlagRounds::untried() const {
    const std::span<const Round> left = std::span(queue_).subspan(taken_);
    if (left.empty()) return {};
    const auto alone = std::ranges::count_if(left, [](const Round& round) { return !round.lone_switch.empty(); });
    if (alone == 0) return "some combinations of flags";
    return "the flag " + code(left.front().lone_switch) + (alone > 1 ? fmt::format(" and {} more", alone - 1) : "");
}

std::string with_flags(std::span<const std::string> flags) {
    if (flags.empty()) return "with no flag";
    std::vector<std::string> names;
    for (const std::string& flag : flags) names.push_back(code(flag));
    return (flags.size() == 1 ? "with the flag " : "with the flags ") +
           listed(std::vector<std::string_view>(names.begin(), names.end()), "and");
}

}  // namespace extkit
