// Walks under way: how far they have come, and how they end before their time.

#include <utility>

#include "runtime/multitask/scheduler/director.hpp"

namespace extkit::multitask {

namespace {

/// A point of a walk, and the index of the corner that comes next.
struct Waypoint {
    Point point;
    std::size_t next = 0;
};

Waypoint waypoint_of(const TimedAction& deed, double now) {
    const std::vector<Point>& path = deed.move->walk.path;
    if (deed.reported) {
        const auto away = [&](std::size_t i) { return distance_to_segment(*deed.reported, path[i - 1], path[i]); };
        std::size_t nearest = 1;
        for (std::size_t i = 2; i < path.size(); ++i) nearest = away(i) < away(nearest) ? i : nearest;
        return {*deed.reported, nearest};
    }
    if (now < deed.end) {
        double left = deed.move->walk.length * ((now - deed.start) / (deed.end - deed.start));
        for (std::size_t i = 1; i < path.size(); ++i) {
            const Curve leg = Curve::segment(path[i - 1], path[i]);
            if (left < leg.size) return {leg.start + leg.along * left, i};
            left -= leg.size;
        }
    }
    return {path.back(), path.size() - 1};
}

}  // namespace

bool Director::is_walking(const Performer& performer) const {
    return performer.deed && performer.deed->walks() && (performer.deed->open || now_ < performer.deed->end);
}

Point Director::position_of(Index thing) const {
    const Index body = stage_.things[thing].in_hand ? stage_.things[thing].carrier : thing;
    const bool walks = performers_[body] && is_walking(performer_of(body));
    return walks ? waypoint_of(*performer_of(body).deed, now_).point : stage_.things[thing].position;
}

std::vector<Point> Director::way_ahead(const Performer& performer) const {
    std::vector<Point> way{position_of(performer.thing)};
    if (is_walking(performer)) {
        const std::vector<Point>& path = performer.deed->move->walk.path;
        way.insert(way.end(), path.begin() + static_cast<std::ptrdiff_t>(waypoint_of(*performer.deed, now_).next),
                   path.end());
    }
    for (const Move& move : performer.moves) way.insert(way.end(), move.walk.path.begin(), move.walk.path.end());
    return way;
}

void Director::halt(Performer& performer) {
    if (!performer.moves.empty()) performer.unsettled = true;
    performer.moves.clear();
    if (!is_walking(performer)) return;
    const Waypoint stop = waypoint_of(*performer.deed, now_);
    const std::vector<Point>& path = performer.deed->move->walk.path;
    const double heading = normal_heading(heading_of(path[stop.next] - path[stop.next - 1]));
    performer.halted = performer.deed->move->interaction;
    performer.deed.reset();
    performer.unsettled = true;
    place(performer.thing, stop.point, heading);
    nudge_followers(performer.thing);
    nudge(performer);

    // One who stops before the first stride is still in the seat that it was leaving.
    Index seat = none;
    const auto is_free = [&](Index slot) { return stage_.slots[seat = slot].holder == none; };
    if (stage_.all_slots().any_near(stop.point, slack, is_free))
        hold_slots(performer.thing, stage_.things[performer.thing].held_slot, seat);
}

void Director::report_halt(Performer& performer) {
    if (const std::optional<std::string_view> interaction = std::exchange(performer.halted, std::nullopt))
        emit(performer, EventKind::stop, *interaction).path = {stage_.things[performer.thing].position};
}

void Director::nudge_followers(Index thing) {
    for (auto link = followers_.lower_bound({thing, 0}); link != followers_.end() && link->first == thing; ++link)
        nudge(performer_of(link->second));
}

bool Director::report_position(Performer& performer, Point position) {
    if (!is_walking(performer)) return false;
    performer.deed->reported = position;
    watch(performer);
    return true;
}

bool Director::finish(Performer& performer) {
    std::optional<TimedAction>& deed = performer.deed;
    if (!deed || (!deed->open && deed->end <= now_)) return false;
    deed->open = false;
    deed->end = now_;
    wake_at(performer, now_);
    if (deed->walks()) nudge_followers(performer.thing);
    return true;
}

}  // namespace extkit::multitask
