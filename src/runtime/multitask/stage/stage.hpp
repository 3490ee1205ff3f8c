#pragma once

// A scene as it stands now: where its things are, who holds what, and which things each name can mean.

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "runtime/multitask/geometry/walls.hpp"
#include "runtime/multitask/stage/matches.hpp"

namespace extkit::multitask {

template <typename List, typename Value>
bool includes(const List& list, const Value& value) {
    return std::find(list.begin(), list.end(), value) != list.end();
}

/// An object or an actor. Its index is never used again, so the order of things survives a snapshot.
struct Thing {
    std::string_view name;
    const Declaration* model = nullptr;  ///< Null once it has been removed.
    bool added = false;                  ///< It is the host's copy of the model, not the declared thing itself.
    std::vector<Symbol> names;           ///< Its name and its tags.
    Point position;
    Point axis;  ///< The direction of `heading`.
    double heading = 0;
    Index imposes = none;
    std::map<std::string, std::string, std::less<>> properties;

    // Of an actor.
    double view = 360;
    Index held_slot = none;  ///< The slot that its interactions need.
    Index seat = none;       ///< The slot that it is in, needed or not.
    Index asker = none;      ///< The actor who waits for it to leave that seat.
    bool stays = false;      ///< It has found no way to leave that seat.

    // Of an object.
    Index first_slot = 0;
    Index slot_count = 0;
    Index places = 0;          ///< On its surface.
    Index taken = 0;           ///< The places that stay taken until a `Take`.
    std::vector<Index> users;  ///< The actor who holds each further place.
    Index carrier = none;      ///< The actor who has it, or is fetching it.
    bool in_hand = false;

    [[nodiscard]] bool is_actor() const { return model && model->actor; }
    [[nodiscard]] bool is_portable() const { return model && model->object && model->object->portable; }
    [[nodiscard]] bool has_room() const { return taken + users.size() < places; }
};

struct StageSlot {
    Symbol kind = none;
    Index object = none;
    Point offset;
    Point position;
    Index holder = none;
};

/// A `Set` or a `Take` of a step that is still to come, and whose step it is.
struct Promise {
    Index thing = none;
    bool take = false;
    std::string_view key;
    std::string_view value;
    Index actor = 0;
    InteractionId interaction = 0;

    [[nodiscard]] auto what() const { return std::tie(thing, take, key, value); }
    friend auto operator<=>(const Promise&, const Promise&) = default;
};

class Stage {
public:
    /// `scene` is one of the program's, or null for an endless and empty floor.
    Stage(const Program& program, const Scene* scene);

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] Index find(std::string_view name) const;
    [[nodiscard]] const Matches& things_called(Symbol name) const { return meanings_[name].things; }
    [[nodiscard]] const Matches& slots_of_kind(Symbol kind) const { return meanings_[kind].slots; }
    /// Those that no interaction needs. An idle actor may still be in one.
    [[nodiscard]] const Matches& open_slots(Symbol kind) const { return meanings_[kind].open_slots; }
    [[nodiscard]] const Matches& all_slots() const { return all_slots_; }
    [[nodiscard]] const Matches& actors() const { return actors_; }
    /// The objects that have a slot and impose something on its holder.
    [[nodiscard]] const Matches& imposing() const { return imposing_; }

    /// Whether a portable thing has ever had this name, so that a `Hold` of it needs one.
    [[nodiscard]] bool is_portable(Symbol name) const { return meanings_[name].portable; }
    /// Whether an actor or a portable thing has ever had this name.
    [[nodiscard]] bool is_mobile(Symbol name) const { return meanings_[name].mobile; }
    [[nodiscard]] bool means_self(Symbol name) const {
        return name == program_.self && things_called(name).size() == 0;
    }
    /// Names of different families never mean one thing.
    [[nodiscard]] Symbol family_of(Symbol name) const;
    /// Changes whenever slots, or things that are not mobile, are added, moved or removed.
    [[nodiscard]] std::uint64_t layout() const { return layout_; }

    [[nodiscard]] bool has(Index thing, const Setting& setting) const;
    [[nodiscard]] bool has_slot(Index thing, Symbol kind) const;
    /// Whether an actor is in the slot without need, and would leave it for `asker`.
    [[nodiscard]] bool has_idler(Index slot, Index asker) const;
    /// One that promises the same, whoever made it, or null.
    [[nodiscard]] const Promise* find_promise(Promise like) const;
    /// The name of an item of a `Grip`.
    [[nodiscard]] std::string_view item_name(Symbol item) const;

    /// Adds a copy of a model, and gives its index. The text of `name` must outlive the stage.
    Index add(std::string_view name, const Declaration& model, Point position, double heading);
    /// Nobody may hold it, its slots or its places any more.
    void remove(Index thing);
    void move(Index thing, Point position, double heading);
    /// Sets the slot that an actor needs and the one that it is in. Each is `none`, free or already its own.
    void hold(Index actor, Index needed, Index seat);
    void mark_portable(Symbol name) { meanings_[name].portable = meanings_[name].mobile = true; }

    std::vector<Thing> things;
    std::vector<StageSlot> slots;
    Walls walls;
    std::multiset<Promise> promises;

private:
    struct Meaning {
        Matches things;
        Matches slots;
        Matches open_slots;
        Symbol family = none;  ///< A lower name of the same family, if there is one.
        bool portable = false;
        bool mobile = false;
    };

    template <typename Model>
    void copy_names(Thing& thing, const Model& model);
    void list(Index id);

    const Program& program_;
    const Scene* scene_;
    std::unordered_map<std::string_view, Index> names_;
    std::vector<Meaning> meanings_;  ///< By symbol.
    Matches all_slots_;
    Matches actors_;
    Matches imposing_;
    std::uint64_t layout_ = 0;
};

/// Finds the scene with that name, or the only one. Otherwise it says why in `error`, as it does for a bad program.
const Scene* choose_scene(const Program& program, std::string_view name, std::string& error);

}  // namespace extkit::multitask
