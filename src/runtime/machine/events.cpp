#include "runtime/machine/events.hpp"

#include <algorithm>
#include <utility>

namespace extkit::machine {
namespace {

/// Byte order, but with the dot first, so that `hit-a` cannot come between `hit` and `hit.a`.
bool part_order(const std::string& a, const std::string& b) {
    const auto rank = [](char c) { return c == '.' ? -1 : static_cast<unsigned char>(c); };
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(),
                                        [&](char x, char y) { return rank(x) < rank(y); });
}

bool extends(std::string_view name, std::string_view stem) {
    return name.size() > stem.size() && name.starts_with(stem) && name[stem.size()] == '.';
}

}  // namespace

std::string_view without_wildcard(std::string_view pattern) {
    if (pattern.ends_with(".*")) pattern.remove_suffix(1);
    if (pattern.ends_with('.')) pattern.remove_suffix(1);
    return pattern.empty() ? "*" : pattern;
}

void Events::assign(std::vector<std::string> names) {
    names_ = std::move(names);
    std::erase(names_, "*");
    std::sort(names_.begin(), names_.end(), part_order);
    names_.erase(std::unique(names_.begin(), names_.end()), names_.end());
    names_.insert(names_.begin(), "*");

    const auto count = static_cast<EventId>(names_.size());
    ends_.assign(count, count);
    ids_.reserve(count);
    std::vector<EventId> stems;
    for (EventId event = 1; event < count; ++event) {
        for (; !stems.empty() && !extends(names_[event], names_[stems.back()]); stems.pop_back()) {
            ends_[stems.back()] = event;
        }
        stems.push_back(event);
        ids_.emplace(names_[event], event);
        longest_ = std::max(longest_, names_[event].size());
    }
}

EventId Events::find(std::string_view name) const {
    std::size_t length = name.size() <= longest_ ? name.size() : name.rfind('.', longest_);
    while (length != std::string_view::npos) {
        name = name.substr(0, length);
        if (const auto found = ids_.find(name); found != ids_.end()) return found->second;
        length = name.rfind('.');
    }
    return 0;
}

}  // namespace extkit::machine
