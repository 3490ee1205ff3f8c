#pragma once

// A scene as it stands now: where its things are, who holds what, and which things each name can mean.

#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "model/plane.hpp"
#include "runtime/multitask/program.hpp"

namespace extkit::multitask {

/// The things or slots that one name can mean. A long list is searched outwards from a point, and only as far as
/// needed, so that a hall of seats costs each actor little more than a room does.
class Matches {
public:
    struct Cursor {
        bool started = false;
        std::size_t below = 0;
        std::size_t above = 0;
    };

    void add(Index id, Point position);
    /// Call it after the last `add`.
    void sort();
    /// From now on the positions are not known.
    void unsort() { sorted_ = false; }

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] Index operator[](std::size_t index) const { return entries_[index].id; }
    /// The next id, or `none`. It may leave out those that are farther than `reach` from `from`.
    [[nodiscard]] Index next(Cursor& cursor, Point from, double reach) const;
    /// Whether `next` goes outwards, and not through the whole list in the order of the scene.
    [[nodiscard]] bool sorted() const { return sorted_; }

    /// The id for which `distance_to` is least and finite, or `none`.
    template <typename Distance>
    [[nodiscard]] Index nearest(Point from, Distance distance_to) const {
        Cursor cursor;
        Index best = none;
        double reach = endless;
        for (Index id = next(cursor, from, reach); id != none; id = next(cursor, from, reach)) {
            if (const double away = distance_to(id); away < reach) {
                best = id;
                reach = away;
            }
        }
        return best;
    }

private:
    struct Entry {
        Index id = none;
        Point position;
    };

    [[nodiscard]] double key(Point point) const { return by_x_ ? point.x : point.y; }

    std::vector<Entry> entries_;
    bool sorted_ = false;
    bool by_x_ = true;
};

/// An object or an actor.
struct Thing {
    std::string_view name;
    std::vector<Symbol> names;  ///< Its name and its tags.
    Point position;
    Point axis;  ///< The direction of `heading`.
    double heading = 0;
    Index imposes = none;
    double view = 360;
    Index first_slot = 0;
    Index slot_count = 0;
    Index held_slot = none;    ///< Of an actor.
    Index places = 0;          ///< On its surface, without those that are never free.
    std::vector<Index> users;  ///< The actor who holds each taken place.
    std::map<std::string, std::string, std::less<>> properties;
};

struct StageSlot {
    Symbol kind = none;
    Index object = none;
    Point offset;
    Point position;
    Index holder = none;
    Index free_at = 0;  ///< While it is free, its index in `Stage::free_slots`.
};

/// An object, a key and a value that a step still to come will set.
using Promise = std::tuple<Index, std::string_view, std::string_view>;

class Stage {
public:
    /// `scene` is one of the program's, or null for an endless and empty floor.
    Stage(const Program& program, const Scene* scene);

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    /// Actors follow the objects in `things`.
    [[nodiscard]] Index first_actor() const { return static_cast<Index>(scene_->objects.size()); }
    [[nodiscard]] Index find(std::string_view name) const;
    [[nodiscard]] const Matches& things_called(Symbol name) const { return things_called_[name]; }
    [[nodiscard]] const Matches& slots_of_kind(Symbol kind) const { return slots_of_kind_[kind]; }
    [[nodiscard]] const std::vector<Index>& free_slots(Symbol kind) const { return free_slots_[kind]; }
    /// The objects that have a slot and impose something on its holder.
    [[nodiscard]] const std::vector<Index>& imposing() const { return imposing_; }
    [[nodiscard]] bool has(Index thing, const Setting& setting) const;

    void move(Index thing, Point position, double heading);
    /// Gives an actor a free slot, or `none`, in place of the one that it has.
    void hold(Index actor, Index slot);

    std::vector<Thing> things;
    std::vector<StageSlot> slots;
    /// Who has made each promise: the actor, and the interaction.
    std::multimap<Promise, std::pair<Index, InteractionId>> promises;

private:
    void release(Index slot);
    template <typename Model>
    Thing& add(const Program& program, const Model& model, Index imposes);

    const Scene* scene_;
    Symbols names_;
    std::vector<Matches> things_called_;
    std::vector<Matches> slots_of_kind_;
    std::vector<std::vector<Index>> free_slots_;
    std::vector<Index> imposing_;
};

/// Finds the scene with that name, or the only one. Otherwise it says why in `error`, as it does for a bad program.
const Scene* choose_scene(const Program& program, std::string_view name, std::string& error);

}  // namespace extkit::multitask
