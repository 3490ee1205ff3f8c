#pragma once

// The keys of a scheduler's snapshot. Each `describe` hands the members of one struct to a reader or a writer, so the
// two cannot disagree. A key is part of the stored format.

#include <concepts>
#include <type_traits>

#include "runtime/multitask/snapshot/saved_world.hpp"

namespace extkit::multitask {

/// Const for writing, and not for reading.
template <typename Saved, typename Struct>
concept SavedAs = std::same_as<std::remove_const_t<Saved>, Struct>;

/// All 64 bits of a number. They are stored as hexadecimal text, since many JSON tools would round them.
template <typename Number>
struct Bits {
    Number* number;
};

template <typename Number>
Bits<Number> bits(Number& number) {
    return {&number};
}

void describe(SavedAs<SavedPair> auto& saved, auto& field) {
    field("name", saved.name);
    field("value", saved.value);
}

void describe(SavedAs<SavedReason> auto& saved, auto& field) {
    field("cause", saved.cause);
    field("actor", saved.actor);
    field("interaction", saved.interaction);
    field("parts", saved.parts);
    field("message", saved.message);
}

void describe(SavedAs<SavedStep> auto& saved, auto& field) {
    field("list", saved.list);
    field("index", saved.index);
    field("name", saved.name);
}

void describe(SavedAs<SavedCooldown> auto& saved, auto& field) {
    field("step", saved.step);
    field("until", saved.until);
}

void describe(SavedAs<SavedRequest> auto& saved, auto& field) {
    field("interaction", saved.interaction);
    field("targets", saved.targets);
}

void describe(SavedAs<SavedActivity> auto& saved, auto& field) {
    field("request", saved.request);
    field("next", saved.next);
    field("rounds", saved.rounds);
    field("has_stepped", saved.has_stepped);
    field("cooldowns", saved.cooldowns);
    field("bindings", saved.bindings);
    field("places", saved.places);
    field("carries", saved.carries);
    field("placed", saved.placed);
    field("puts", saved.puts);
    field("because", saved.because);
    field("waiting_since", saved.waiting_since);
    field("turn", saved.turn);
    field("lapsed", saved.lapsed);
}

void describe(SavedAs<SavedMove> auto& saved, auto& field) {
    field("interaction", saved.interaction);
    field("path", saved.path);
    field("length", saved.length);
    field("heading", saved.heading);
    field("fetches", saved.fetches);
    field("posture", saved.posture);
    field("duration", saved.duration);
}

void describe(SavedAs<SavedDeed> auto& saved, auto& field) {
    field("start", saved.start);
    field("end", saved.end);
    field("open", saved.open);
    field("step", saved.step);
    field("activity", saved.activity);
    field("move", saved.move);
    field("reported", saved.reported);
}

void describe(SavedAs<SavedHead> auto& saved, auto& field) {
    field("reported", saved.reported);
    field("lacks", saved.lacks);
    field("approach", saved.approach);
    field("ticket", saved.ticket);
    field("listed", saved.listed);
    field("waits_for", saved.waits_for);
    field("put_off_at", saved.put_off_at);
    field("range", saved.range);
}

void describe(SavedAs<SavedSlot> auto& saved, auto& field) {
    field("object", saved.object);
    field("kind", saved.kind);
    field("index", saved.index);
}

void describe(SavedAs<SavedHand> auto& saved, auto& field) {
    field("item", saved.item);
    field("portable", saved.portable);
}

void describe(SavedAs<SavedPromise> auto& saved, auto& field) {
    field("thing", saved.thing);
    field("take", saved.take);
    field("key", saved.key);
    field("value", saved.value);
    field("interaction", saved.interaction);
}

void describe(SavedAs<SavedInput> auto& saved, auto& field) {
    field("name", saved.name);
    field("value", saved.value);
}

void describe(SavedAs<SavedBrain> auto& saved, auto& field) {
    field("name", saved.name);
    field("machine", saved.machine);
    field("fault", saved.fault);
    field("states", saved.states);
    field("born", saved.born);
    field("alarm", saved.alarm);
    field("inbox", saved.inbox);
}

void describe(SavedAs<SavedActor> auto& saved, auto& field) {
    field("posture", saved.posture);
    field("allowed_postures", saved.allowed_postures);
    field("left", saved.left);
    field("right", saved.right);
    field("random", bits(saved.random));
    field("queue", saved.queue);
    field("head", saved.head);
    field("active", saved.active);
    field("moves", saved.moves);
    field("deed", saved.deed);
    field("unsettled", saved.unsettled);
    field("upset", saved.upset);
    field("halted", saved.halted);
    field("needed_slot", saved.needed_slot);
    field("seat", saved.seat);
    field("asker", saved.asker);
    field("stays", saved.stays);
    field("places", saved.places);
    field("followed", saved.followed);
    field("carried", saved.carried);
    field("in_hand", saved.in_hand);
    field("promises", saved.promises);
    field("wake", saved.wake);
    field("wake_time", saved.wake_time);
    field("last_instant", saved.last_instant);
    field("acts_in_instant", saved.acts_in_instant);
    field("runaway", saved.runaway);
    field("brain", saved.brain);
}

void describe(SavedAs<SavedPose> auto& saved, auto& field) {
    field("position", saved.position);
    field("heading", saved.heading);
}

void describe(SavedAs<SavedThing> auto& saved, auto& field) {
    field("name", saved.name);
    field("model", saved.model);
    field("fingerprint", bits(saved.fingerprint));
    field("pose", saved.pose);
    field("taken", saved.taken);
    field("properties", saved.properties);
    field("actor", saved.actor);
}

void describe(SavedAs<SavedAppointment> auto& saved, auto& field) {
    field("time", saved.time);
    field("number", saved.number);
    field("actor", saved.actor);
    field("request", saved.request);
    field("cancel", saved.cancel);
}

void describe(SavedAs<SavedRelease> auto& saved, auto& field) {
    field("kind", saved.kind);
    field("name", saved.name);
    field("thing", saved.thing);
    field("slot", saved.slot);
}

void describe(SavedAs<SavedWall> auto& saved, auto& field) {
    field("from", saved.from);
    field("to", saved.to);
}

void describe(SavedAs<SavedFingerprint> auto& saved, auto& field) {
    field("name", saved.name);
    field("fingerprint", bits(saved.fingerprint));
}

void describe(SavedAs<SavedWorld> auto& saved, auto& field) {
    field("scene", saved.scene);
    field("scenario", saved.scenario);
    field("clock", saved.clock);
    field("now", saved.now);
    field("counter", saved.counter);
    field("seeds", bits(saved.seeds));
    field("interactions", saved.interactions);
    field("blocks", saved.blocks);
    field("things", saved.things);
    field("removed", saved.removed);
    field("portable_names", saved.portable_names);
    field("added_walls", saved.added_walls);
    field("removed_walls", saved.removed_walls);
    field("agenda", saved.agenda);
    field("releases", saved.releases);
}

}  // namespace extkit::multitask
