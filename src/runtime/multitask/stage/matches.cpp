#include "runtime/multitask/stage/matches.hpp"

namespace extkit::multitask {

Index Matches::next(Cursor& cursor, double reach, Scratch& scratch) const {
    if (!cursor.outwards) return cursor.seen < size() ? (*this)[cursor.seen++] : none;
    constexpr double first_radius = 2;
    while (cursor.at == cursor.end) {
        if (cursor.seen == size() || cursor.radius > reach) return none;
        const double inner = cursor.radius > 0 ? cursor.radius * cursor.radius : -1;
        cursor.radius = is_long() ? std::max(2 * cursor.radius, first_radius) : endless;
        scratch.resize(cursor.first);
        grid_.for_each_in(Box::around(cursor.from, cursor.radius + slack), [&](const Entry& entry) {
            const double away = dot(entry.position - cursor.from, entry.position - cursor.from);
            if (away > inner && away <= cursor.radius * cursor.radius) scratch.emplace_back(away, entry.id);
        });
        std::sort(scratch.begin() + static_cast<std::ptrdiff_t>(cursor.first), scratch.end());
        cursor.at = cursor.first;
        cursor.end = scratch.size();
        cursor.seen += cursor.end - cursor.first;
    }
    return scratch[cursor.at].first <= reach * reach ? scratch[cursor.at++].second : none;
}

}  // namespace extkit::multitask
