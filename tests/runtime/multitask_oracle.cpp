#include "runtime/multitask_oracle.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>

namespace extkit::test {

using namespace multitask;

namespace {

constexpr double degree = std::numbers::pi / 180;

/// A part without alternatives, and the object that it is about.
struct Fact {
    const Part* part = nullptr;
    const Object* object = nullptr;
    std::string word;  ///< For a gaze, the one value that was chosen.
    std::size_t owner = 0;
};

using Facts = std::vector<Fact>;
using Ways = std::vector<Facts>;

Ways product(const Ways& first, const Ways& second) {
    Ways ways;
    for (const Facts& a : first) {
        for (const Facts& b : second) {
            const auto agrees = [&a](const Fact& y) {
                return std::none_of(a.begin(), a.end(), [&y](const Fact& x) {
                    return x.owner == y.owner && x.word == y.word && x.object != y.object;
                });
            };
            if (!std::all_of(b.begin(), b.end(), agrees)) continue;
            ways.push_back(a);
            ways.back().insert(ways.back().end(), b.begin(), b.end());
        }
    }
    return ways;
}

double angle_between(double a, double b) {
    return std::abs(std::remainder(a - b, 360));
}

double bearing(Point from, Point to) {
    return std::atan2(to.y - from.y, to.x - from.x) / degree;
}

double gap(Point a, Point b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

/// The distance of `p` from the line through `a` and `b`, with a sign for its side.
double side(Point a, Point b, Point p) {
    return ((b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x)) / gap(a, b);
}

bool in_polygon(const std::vector<Point>& corners, Point p, double slack) {
    double winding = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Point a = corners[i];
        const Point b = corners[(i + 1) % corners.size()];
        if (std::abs(side(a, b, p)) <= std::abs(slack) && gap(a, p) + gap(p, b) <= gap(a, b) + 2 * std::abs(slack))
            return slack > 0;
        winding += std::remainder(bearing(p, b) - bearing(p, a), 360);
    }
    return std::abs(winding) > 180;
}

class Oracle {
public:
    Oracle(const Playbook& playbook, const Actor& actor, const KnownState& known, double slack)
        : playbook_(playbook), scene_(playbook.scenes.front()), actor_(actor), known_(known), slack_(slack) {}

    [[nodiscard]] bool fits(std::span<const InteractionId> ids) const {
        Ways ways = all_of(actor_.imposes, ids.size());
        for (std::size_t i = 0; i < ids.size(); ++i)
            ways = product(ways, all_of(playbook_.interactions[ids[i]].parts, i));
        return std::any_of(ways.begin(), ways.end(), [this](const Facts& facts) { return fits(facts); });
    }

private:
    [[nodiscard]] Ways all_of(const std::vector<Part>& parts, std::size_t owner) const {
        Ways ways(1);
        for (const Part& part : parts) ways = product(ways, ways_of(part, owner));
        return ways;
    }

    [[nodiscard]] Ways about(const std::string& name, const Part& part, std::size_t owner) const {
        Ways ways;
        for (const Object& object : scene_.objects) {
            if (object.name == name || std::count(object.tags.begin(), object.tags.end(), name) > 0)
                ways.push_back({{&part, &object, name, owner}});
        }
        if (name.empty() || (ways.empty() && std::holds_alternative<Channel>(part.what)))
            ways.push_back({{&part, nullptr, name, owner}});
        return ways;
    }

    [[nodiscard]] Ways ways_of(const Part& part, std::size_t owner) const {
        Ways ways;
        const auto add = [&ways](const Ways& more) { ways.insert(ways.end(), more.begin(), more.end()); };
        const auto* channel = std::get_if<Channel>(&part.what);
        if (const auto* any = std::get_if<Any>(&part.what)) {
            for (const Part& inner : any->parts) add(ways_of(inner, owner));
        } else if (const auto* all = std::get_if<All>(&part.what)) {
            add(all_of(all->parts, owner));
        } else if (std::holds_alternative<Use>(part.what)) {
            add(all_of(playbook_.constraints.front().parts, owner));
        } else if (channel && channel->name == "gaze") {
            for (const std::string& value : channel->values) add(about(value, part, owner));
        } else {
            add(about(std::visit([](const auto& what) { return name_in(what); }, part.what), part, owner));
        }
        return ways;
    }

    template <typename What>
    static std::string name_in(const What& what) {
        if constexpr (requires { what.object; }) {
            return what.object;
        } else {
            return "";
        }
    }

    [[nodiscard]] bool fits(const Facts& facts) const {
        std::set<std::string> kinds;
        for (const Fact& fact : facts) {
            if (const auto* slot = std::get_if<Slot>(&fact.part->what)) kinds.insert(slot->kind);
        }
        if (kinds.empty()) return rest_fits(facts, known_.position, known_.heading);
        for (const Object& object : scene_.objects) {
            for (const ObjectSlot& slot : object.slots) {
                const double turn = object.heading * degree;
                const Point at{object.position.x + slot.offset.x * std::cos(turn) - slot.offset.y * std::sin(turn),
                               object.position.y + slot.offset.x * std::sin(turn) + slot.offset.y * std::cos(turn)};
                if (kinds != std::set{slot.kind} || gap(at, known_.position.value_or(at)) > 1e-6 ||
                    angle_between(object.heading, known_.heading.value_or(object.heading)) > 1e-3) {
                    continue;
                }
                for (const Facts& all : product({facts}, all_of(object.imposes, SIZE_MAX))) {
                    if (rest_fits(all, at, object.heading)) return true;
                }
            }
        }
        return false;
    }

    [[nodiscard]] bool rest_fits(const Facts& facts, std::optional<Point> position,
                                 std::optional<double> heading) const {
        if (!channels_fit(facts) || !hands_fit(facts) || !surfaces_fit(facts)) return false;
        if (position) return place_fits(facts, *position, heading);
        for (int x = 0; x < 30; ++x) {
            for (int y = 0; y < 30; ++y) {
                if (place_fits(facts, {0.1003 + x * 0.2, 0.1007 + y * 0.2}, heading)) return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool channels_fit(const Facts& facts) const {
        std::map<std::string, std::set<std::string>> left;
        for (const Fact& fact : facts) {
            const auto* channel = std::get_if<Channel>(&fact.part->what);
            if (!channel) continue;
            std::set<std::string> values(channel->values.begin(), channel->values.end());
            if (channel->name == "gaze") values = {fact.object ? fact.object->name : fact.word};
            const auto known = known_.channels.find(channel->name);
            std::set<std::string>& still = left.emplace(channel->name, values).first->second;
            std::erase_if(still, [&](const std::string& value) {
                return !values.contains(value) ||
                       (known != known_.channels.end() && known->second != value && known->second != fact.word);
            });
            if (still.empty()) return false;
        }
        return true;
    }

    static bool holds(const Part& part, const std::string& left, const std::string& right) {
        if (const auto* hold = std::get_if<Hold>(&part.what)) {
            const bool l = left == hold->item;
            const bool r = right == hold->item;
            return std::array{l && !r, r && !l, l != r, l && r}[static_cast<std::size_t>(hold->hand)];
        }
        const auto* free = std::get_if<Free>(&part.what);
        return !free || std::array{left.empty(), right.empty(), left.empty() || right.empty(),
                                   left.empty() && right.empty()}[static_cast<std::size_t>(free->hand)];
    }

    [[nodiscard]] bool hands_fit(const Facts& facts) const {
        for (const std::string left : {"", "cup", "pen", "map"}) {
            for (const std::string right : {"", "cup", "pen", "map"}) {
                if (known_.hands && *known_.hands != std::pair(left, right)) continue;
                if (std::all_of(facts.begin(), facts.end(),
                                [&](const Fact& fact) { return holds(*fact.part, left, right); }))
                    return true;
            }
        }
        return false;
    }

    static bool surfaces_fit(const Facts& facts) {
        std::map<const Object*, std::set<std::size_t>> users;
        for (const Fact& fact : facts) {
            if (std::holds_alternative<Surface>(fact.part->what)) users[fact.object].insert(fact.owner);
        }
        return std::all_of(users.begin(), users.end(),
                           [](const auto& use) { return use.second.size() + use.first->taken <= use.first->places; });
    }

    [[nodiscard]] bool stands(const Fact& fact, Point at) const {
        const auto& what = fact.part->what;
        if (const auto* circle = std::get_if<Circle>(&what))
            return gap(at, fact.object ? fact.object->position : circle->centre) <= circle->radius + slack_;
        if (const auto* polygon = std::get_if<Polygon>(&what)) return in_polygon(polygon->corners, at, slack_);
        if (!fact.object) return true;
        const Point target = fact.object->position;
        if (const auto* cone = std::get_if<Cone>(&what)) {
            return gap(at, target) >= cone->inner - slack_ && gap(at, target) <= cone->outer + slack_ &&
                   angle_between(bearing(target, at), fact.object->heading) <= cone->angle / 2 + slack_;
        }
        const auto hides = [&](const Wall& wall) {
            const auto apart = [this](double a, double b) {
                return std::min(a, b) < -slack_ && std::max(a, b) > slack_;
            };
            return apart(side(wall.from, wall.to, at), side(wall.from, wall.to, target)) &&
                   apart(side(at, target, wall.from), side(at, target, wall.to));
        };
        return !std::holds_alternative<Sight>(what) || std::none_of(scene_.walls.begin(), scene_.walls.end(), hides);
    }

    [[nodiscard]] bool place_fits(const Facts& facts, Point at, std::optional<double> heading) const {
        if (std::min(at.x, at.y) < -slack_ || std::max(at.x, at.y) > 6 + slack_) return false;
        std::vector<std::pair<double, double>> arcs;
        for (const Fact& fact : facts) {
            if (!stands(fact, at)) return false;
            const auto* facing = std::get_if<Facing>(&fact.part->what);
            if (facing)
                arcs.emplace_back(fact.object ? bearing(at, fact.object->position) : facing->heading,
                                  facing->tolerance);
            if (std::holds_alternative<Sight>(fact.part->what))
                arcs.emplace_back(bearing(at, fact.object->position), actor_.view / 2);
        }
        for (int turn = 0; turn < (heading ? 1 : 360); turn += 5) {
            const auto within = [&](const auto& arc) {
                return arc.second >= 180 || angle_between(heading.value_or(turn), arc.first) <= arc.second + slack_;
            };
            if (std::all_of(arcs.begin(), arcs.end(), within)) return true;
        }
        return false;
    }

    const Playbook& playbook_;
    const Scene& scene_;
    const Actor& actor_;
    const KnownState& known_;
    double slack_;
};

}  // namespace

bool some_state_fits(const Playbook& playbook, const Actor& actor, std::span<const InteractionId> ids,
                     const KnownState& known, double slack) {
    return Oracle(playbook, actor, known, slack).fits(ids);
}

Part RandomPlaybooks::part(bool nested) {
    const std::string object = one_of({"screen", "screen", "tv", "desk"});
    const auto hand = static_cast<Hand>(below(4));
    switch (below(nested ? 14 : 18)) {
        case 0: return {Channel{"posture", {one_of({"stand", "sit", "lie"}), one_of({"stand", "sit"})}}};
        case 1: return {Channel{"gaze", {one_of({"screen", "tv", "book"}), one_of({"screen", "book"})}}};
        case 2: return {Channel{"mouth", {one_of({"talk", "hum"})}}};
        case 3: return {Hold{one_of({"cup", "pen", "map"}), below(2) == 0 ? hand : Hand::either}};
        case 4: return {Free{hand}};
        case 5: return {Circle{object, {}, between(0.5, 3)}};
        case 6: return {Circle{"", point(), between(1, 3)}};
        case 7: return {Cone{object, between(0.1, 1.5), between(2, 5), between(30, 360)}};
        case 8: {
            const Point at = point();
            const double arm = between(-4, 4) + 0.05;
            return {Polygon{{at, {at.x + arm, at.y}, {at.x + arm / 4, at.y + arm / 4}, {at.x, at.y + arm}}}};
        }
        case 9: return {Slot{one_of({"seat", "seat", "bed"})}};
        case 10: return {Sight{object}};
        case 11: return {Facing{object, 0, between(5, 120)}};
        case 12: return {Facing{"", between(0, 360), between(5, 120)}};
        case 13: return {Surface{one_of({"table", "desk"})}};
        case 14: return {Use{"shared"}};
        case 15: return {Any{{part(true), {All{{part(true), part(true)}}}}}};
        default: return {Any{{part(true), part(true)}}};
    }
}

Scene RandomPlaybooks::scene(std::size_t actors) {
    Scene made{.name = "room", .floor = Floor{{0, 0}, {6, 6}}};
    for (std::size_t walls = below(4); walls > 0; --walls) made.walls.push_back({point(), point()});
    const auto add = [&](const char* name, const char* tag) -> Object& {
        return made.objects.emplace_back(Object{name, point(), between(0, 360), {tag}});
    };
    add("tv", "screen");
    add("monitor", "screen");
    add("desk", "table").places = 1;
    add("shelf", "table").places = below(3);
    add("couch", "furniture").slots = {{"seat", {0.1, 0.3}}, {"seat", {0.1, -0.3}}};
    add("cot", "furniture").slots = {{"bed", {0, 0.2}}};
    made.objects.back().imposes = {{Channel{"posture", {"lie"}}}};
    for (std::size_t i = 0; i < actors; ++i) {
        made.actors.push_back(
            {.name = "actor" + std::to_string(i), .position = point(), .view = below(2) == 0 ? 360 : between(40, 200)});
        if (below(5) == 0) made.actors.back().imposes = {{Free{Hand::left}}};
    }
    return made;
}

Playbook RandomPlaybooks::playbook(std::size_t interactions, std::size_t actors) {
    Playbook made{.constraints = {{"shared", {part(true)}}}, .scenes = {scene(actors)}};
    for (std::size_t i = 0; i < interactions; ++i) {
        made.interactions.push_back({.name = "do" + std::to_string(i)});
        for (std::size_t parts = 1 + below(3); parts > 0; --parts)
            made.interactions.back().parts.push_back(part(false));
    }
    return made;
}

}  // namespace extkit::test
