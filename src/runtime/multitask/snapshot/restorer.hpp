#pragma once

// Fills a new director from a saved world. A name that the snapshot itself does not list means that it is damaged. A
// name that it lists and the playbook lacks means an edit: what depended on it is dropped, and the actors plan again.

#include <unordered_map>
#include <unordered_set>

#include "runtime/multitask/snapshot/snapshot.hpp"

namespace extkit::multitask {

class Restorer {
public:
    Restorer(const SavedWorld& world, Director& director);

    Restored run();

private:
    // The world, in restore.cpp. After the first refusal the rest only has to stay within bounds.
    void refuse(std::string why);
    /// Refuses the snapshot as damaged unless it `holds`, and gives that.
    bool expect(bool holds, std::string_view otherwise);
    void note(std::string change);
    void compare_fingerprints();
    void restore_things();
    /// `none` if it no longer exists.
    Index match_thing(const SavedThing& saved);
    void restore_walls();
    void restore_agenda();
    void restore_releases();
    void adapt(Performer& performer);

    /// Each gives `none` for what no longer exists.
    Index thing_named(const std::string& name);
    InteractionId interaction_named(const std::string& name);
    Index slot_of(const std::optional<SavedSlot>& saved);
    std::vector<Index> things_named(const std::vector<std::string>& names);
    /// The definition's own text, if it has it.
    std::string_view kept_name(const std::string& name);

    // One actor, in restore_actor.cpp.
    void restore_actor(const SavedActor& saved, Performer& performer);
    void restore_queue(const SavedActor& saved, Performer& performer);
    void restore_holdings(const SavedActor& saved, Performer& performer);
    void restore_deed(const SavedActor& saved, const std::vector<Index>& activities, Performer& performer);
    void restore_brain(const SavedActor& saved, Performer& performer);
    std::optional<Queued> request_from(const SavedRequest& saved);
    std::optional<Activity> activity_from(const SavedActivity& saved);
    std::optional<Move> move_from(const SavedMove& saved);
    std::vector<Reason> reasons_from(const std::vector<SavedReason>& saved);
    Symbol item_from(const SavedHand& saved);
    /// Its place in `step_lists`.
    std::size_t list_of(const SavedStep& saved);

    const SavedWorld& world_;
    Director& director_;
    const Program& program_;
    Stage& stage_;
    Restored result_;
    bool edited_ = false;
    std::unordered_map<std::string_view, Index> things_;  ///< All that the snapshot lists.
    std::unordered_set<std::string_view> interactions_;
    std::unordered_set<std::uint64_t> tickets_;
};

}  // namespace extkit::multitask
