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
    field("name", saved.name)("value", saved.value);
}

void describe(SavedAs<SavedReason> auto& saved, auto& field) {
    field("cause", saved.cause)("actor", saved.actor)("interaction", saved.interaction)("parts", saved.parts)(
        "message", saved.message);
}

void describe(SavedAs<SavedStep> auto& saved, auto& field) {
    field("list", saved.list)("index", saved.index)("name", saved.name);
}

void describe(SavedAs<SavedCooldown> auto& saved, auto& field) {
    field("step", saved.step)("until", saved.until);
}

void describe(SavedAs<SavedRequest> auto& saved, auto& field) {
    field("interaction", saved.interaction)("targets", saved.targets);
}

void describe(SavedAs<SavedActivity> auto& saved, auto& field) {
    field("request", saved.request)("next", saved.next)("rounds", saved.rounds)("has_stepped", saved.has_stepped)(
        "cooldowns", saved.cooldowns)("bindings", saved.bindings)("places", saved.places)("carries", saved.carries)(
        "placed", saved.placed)("puts", saved.puts)("because", saved.because)("waiting_since", saved.waiting_since)(
        "turn", saved.turn)("lapsed", saved.lapsed);
}

void describe(SavedAs<SavedMove> auto& saved, auto& field) {
    field("interaction", saved.interaction)("path", saved.path)("length", saved.length)("heading", saved.heading)(
        "fetches", saved.fetches)("posture", saved.posture)("duration", saved.duration);
}

void describe(SavedAs<SavedDeed> auto& saved, auto& field) {
    field("start", saved.start)("end", saved.end)("open", saved.open)("step", saved.step)("activity", saved.activity)(
        "move", saved.move)("reported", saved.reported);
}

void describe(SavedAs<SavedHead> auto& saved, auto& field) {
    field("reported", saved.reported)("lacks", saved.lacks)("approach", saved.approach)("ticket", saved.ticket)(
        "listed", saved.listed)("put_off_at", saved.put_off_at);
}

void describe(SavedAs<SavedSlot> auto& saved, auto& field) {
    field("object", saved.object)("kind", saved.kind)("index", saved.index);
}

void describe(SavedAs<SavedHand> auto& saved, auto& field) {
    field("item", saved.item)("portable", saved.portable);
}

void describe(SavedAs<SavedPromise> auto& saved, auto& field) {
    field("thing", saved.thing)("take", saved.take)("key", saved.key)("value", saved.value)("interaction",
                                                                                            saved.interaction);
}

void describe(SavedAs<SavedInput> auto& saved, auto& field) {
    field("name", saved.name)("value", saved.value);
}

void describe(SavedAs<SavedBrain> auto& saved, auto& field) {
    field("name", saved.name)("machine", saved.machine)("fault", saved.fault)("states", saved.states)(
        "born", saved.born)("alarm", saved.alarm)("inbox", saved.inbox);
}

void describe(SavedAs<SavedActor> auto& saved, auto& field) {
    field("posture", saved.posture)("allowed_postures", saved.allowed_postures)("left", saved.left)(
        "right", saved.right)("random", bits(saved.random))("queue", saved.queue)("head", saved.head)(
        "active", saved.active)("moves", saved.moves)("deed", saved.deed)("unsettled", saved.unsettled)(
        "upset", saved.upset)("halted", saved.halted)("needed_slot", saved.needed_slot)("seat", saved.seat)(
        "asker", saved.asker)("stays", saved.stays)("places", saved.places)("followed", saved.followed)(
        "carried", saved.carried)("in_hand", saved.in_hand)("promises", saved.promises)("wake", saved.wake)(
        "wake_time", saved.wake_time)("last_instant", saved.last_instant)("acts_in_instant", saved.acts_in_instant)(
        "runaway", saved.runaway)("brain", saved.brain);
}

void describe(SavedAs<SavedPose> auto& saved, auto& field) {
    field("position", saved.position)("heading", saved.heading);
}

void describe(SavedAs<SavedThing> auto& saved, auto& field) {
    field("name", saved.name)("model", saved.model)("fingerprint", bits(saved.fingerprint))("pose", saved.pose)(
        "taken", saved.taken)("properties", saved.properties)("actor", saved.actor);
}

void describe(SavedAs<SavedAppointment> auto& saved, auto& field) {
    field("time", saved.time)("number", saved.number)("actor", saved.actor)("request", saved.request)("cancel",
                                                                                                      saved.cancel);
}

void describe(SavedAs<SavedRelease> auto& saved, auto& field) {
    field("kind", saved.kind)("name", saved.name)("thing", saved.thing)("slot", saved.slot);
}

void describe(SavedAs<SavedWall> auto& saved, auto& field) {
    field("from", saved.from)("to", saved.to);
}

void describe(SavedAs<SavedFingerprint> auto& saved, auto& field) {
    field("name", saved.name)("fingerprint", bits(saved.fingerprint));
}

void describe(SavedAs<SavedWorld> auto& saved, auto& field) {
    field("scene", saved.scene)("scenario", saved.scenario)("clock", saved.clock)("now", saved.now)(
        "counter", saved.counter)("seeds", bits(saved.seeds))("interactions", saved.interactions)(
        "blocks", saved.blocks)("things", saved.things)("removed", saved.removed)(
        "portable_names", saved.portable_names)("added_walls", saved.added_walls)("removed_walls", saved.removed_walls)(
        "agenda", saved.agenda)("releases", saved.releases);
}

}  // namespace extkit::multitask
