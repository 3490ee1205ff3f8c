#include "c_api/scheduler.hpp"

#include <utility>

#include "base/text.hpp"
#include "c_api/playbook.hpp"
#include "c_api/values.hpp"
#include "extkit/load/multitask_snapshot.hpp"

namespace extkit::c_api {
namespace {

static_assert(numbered(multitask::EventKind::call, EXTKIT_EVENT_CALL));
static_assert(numbered(multitask::EventKind::stop, EXTKIT_EVENT_STOP));

extkit_event keep_event(Keeper& keeper, const multitask::Event& event) {
    std::string because;
    for (const multitask::Reason& reason : event.because) because += (because.empty() ? "" : "; ") + reason.message;
    std::vector<double> path;
    for (const multitask::Point point : event.path) path.insert(path.end(), {point.x, point.y});
    // Restoring a snapshot frees the scheduler's own.
    std::span<const machine::Value> arguments = event.arguments;
    if (!arguments.empty()) arguments = *keeper.keep(std::vector(arguments.begin(), arguments.end()));
    return {.time = event.time,
            .duration = event.duration,
            .actor = keeper.text(event.actor),
            .interaction = keeper.text(event.interaction),
            .step = keeper.text(event.step),
            .posture = keeper.text(event.posture),
            .because = keeper.text(because),
            .call = keeper.text(event.call),
            .arguments = keeper.array(arguments, view_of_value),
            .path = path.empty() ? nullptr : keeper.keep(std::move(path))->data(),
            .argument_count = count_of(event.arguments),
            .point_count = count_of(event.path),
            .kind = static_cast<std::int32_t>(event.kind),
            .target_count = count_of(event.targets),
            .target_names = keeper.array(event.targets, [&](const auto& target) { return keeper.text(target.first); }),
            .targets = keeper.array(event.targets, [&](const auto& target) { return keeper.text(target.second); }),
            .left = keeper.text(event.left),
            .right = keeper.text(event.right)};
}

bool fail_order(const extkit_scheduler& scheduler, const char* actor, const char* interaction) {
    return scheduler.value.actor(text_of(actor)) ? fail_to_find("interaction", interaction)
                                                 : fail_to_find("actor", actor);
}

}  // namespace
}  // namespace extkit::c_api

using namespace extkit::c_api;

extkit_scheduler* extkit_scheduler_create(const extkit_playbook* playbook, const char* scenario, const char* scene,
                                          uint64_t seed) {
    return guarded(playbook, [&]() -> extkit_scheduler* {
        extkit::multitask::SchedulerOptions options;
        options.scenario = text_of(scenario);
        options.scene = text_of(scene);
        options.seed = seed;
        extkit::multitask::Scheduler scheduler(playbook->value, options);
        if (!scheduler.error().empty()) return fail(scheduler.error());
        return new extkit_scheduler{std::move(scheduler), playbook->value};
    });
}

int32_t extkit_scheduler_queue(extkit_scheduler* scheduler, const char* actor, const char* interaction) {
    return guarded(scheduler, [&] {
        return scheduler->value.queue(text_of(actor), text_of(interaction)) ||
               fail_order(*scheduler, actor, interaction);
    });
}

int32_t extkit_scheduler_queue_with(extkit_scheduler* scheduler, const char* actor, const char* interaction,
                                    const char* const* names, const char* const* targets, uint32_t count) {
    return guarded(scheduler, [&]() -> bool {
        if (count > 0 && (names == nullptr || targets == nullptr)) return fail("`names` or `targets` is null");
        std::vector<extkit::multitask::OrderTarget> chosen;
        chosen.reserve(count);
        for (uint32_t i = 0; i < count; ++i)
            chosen.push_back({std::string(text_of(names[i])), std::string(text_of(targets[i]))});
        if (scheduler->value.queue(text_of(actor), text_of(interaction), chosen)) return true;
        if (!scheduler->value.actor(text_of(actor)) || !scheduler->definition.find(text_of(interaction)))
            return fail_order(*scheduler, actor, interaction);
        for (uint32_t i = 0; i < count; ++i) {
            if (!scheduler->value.actor(chosen[i].object) && !scheduler->value.object(chosen[i].object))
                return fail_to_find("object or actor", targets[i]);
        }
        return fail("a target is the actor itself, is given twice, or has no such name, tag or kind of slot");
    });
}

int32_t extkit_scheduler_cancel(extkit_scheduler* scheduler, const char* actor, const char* interaction) {
    return guarded(scheduler, [&] {
        return scheduler->value.cancel(text_of(actor), text_of(interaction)) ||
               fail_order(*scheduler, actor, interaction);
    });
}

int32_t extkit_scheduler_send(extkit_scheduler* scheduler, const char* actor, const char* event) {
    return guarded(scheduler, [&]() -> bool {
        if (scheduler->value.send(text_of(actor), text_of(event))) return true;
        if (!scheduler->value.actor(text_of(actor))) return fail_to_find("actor", actor);
        return fail(extkit::code(text_of(actor)) + " has no brain");
    });
}

int32_t extkit_scheduler_move(extkit_scheduler* scheduler, const char* object, double x, double y, double heading) {
    return guarded(scheduler, [&]() -> bool {
        if (scheduler->value.move(text_of(object), {x, y}, heading)) return true;
        return fail("there is no object " + extkit::code(text_of(object)) + ", or a number is out of range");
    });
}

int32_t extkit_scheduler_set_property(extkit_scheduler* scheduler, const char* object, const char* key,
                                      const char* value) {
    return guarded(scheduler, [&]() -> bool {
        if (scheduler->value.set_property(text_of(object), text_of(key), text_of(value))) return true;
        return fail_to_find("object", object);
    });
}

int32_t extkit_scheduler_advance(extkit_scheduler* scheduler, double seconds) {
    const auto advance = [&] {
        scheduler->events.clear();
        scheduler->of_events.clear();
        for (const auto& event : scheduler->value.advance(seconds)) {
            scheduler->events.push_back(keep_event(scheduler->of_events, event));
        }
        return static_cast<int32_t>(scheduler->events.size());
    };
    return guarded(scheduler, advance, -1);
}

const extkit_event* extkit_scheduler_event(const extkit_scheduler* scheduler, uint32_t index) {
    if (scheduler == nullptr) return nullptr;
    if (index >= scheduler->events.size()) return fail("there is no event with that index");
    return &scheduler->events[index];
}

const extkit_actor* extkit_scheduler_actor(extkit_scheduler* scheduler, const char* name) {
    return guarded(scheduler, [&]() -> const extkit_actor* {
        const auto actor = scheduler->value.actor(text_of(name));
        if (!actor) return fail_to_find("actor", name);
        Keeper& keeper = scheduler->of_actor;
        keeper.clear();
        return keeper.keep(extkit_actor{.x = actor->position.x,
                                        .y = actor->position.y,
                                        .heading = actor->heading,
                                        .posture = keeper.text(actor->posture),
                                        .slot_kind = keeper.text(actor->slot_kind),
                                        .slot_object = keeper.text(actor->slot_object),
                                        .active = keeper.texts(actor->active),
                                        .queue = keeper.texts(actor->queue),
                                        .active_count = count_of(actor->active),
                                        .queue_count = count_of(actor->queue)});
    });
}

uint32_t extkit_scheduler_property(const extkit_scheduler* scheduler, const char* object, const char* key, char* buffer,
                                   uint32_t capacity) {
    return guarded_text(scheduler, buffer, capacity, [&] {
        const auto value = scheduler->value.property(text_of(object), text_of(key));
        if (!value) fail(extkit::code(text_of(object)) + " has no property " + extkit::code(text_of(key)));
        return value.value_or("");
    });
}

double extkit_scheduler_time(const extkit_scheduler* scheduler) {
    return scheduler == nullptr ? 0 : scheduler->value.time();
}

uint32_t extkit_scheduler_stalls(extkit_scheduler* scheduler, char* buffer, uint32_t capacity) {
    return guarded_text(scheduler, buffer, capacity, [&] {
        std::string lines;
        for (const auto& stall : scheduler->value.stalls()) lines += stall.message + '\n';
        return lines;
    });
}

uint32_t extkit_scheduler_save(const extkit_scheduler* scheduler, char* buffer, uint32_t capacity) {
    return guarded_text(scheduler, buffer, capacity, [&] { return extkit::to_json(scheduler->value.save()); });
}

int32_t extkit_scheduler_restore(extkit_scheduler* scheduler, const char* json) {
    return guarded(scheduler, [&]() -> bool {
        extkit::multitask::Snapshot snapshot;
        if (const std::string error = extkit::from_json(text_of(json), snapshot); !error.empty()) return fail(error);
        const extkit::Restored restored = scheduler->value.restore(snapshot);
        if (!restored.ok()) return fail(restored.error);
        scheduler->changes.clear();
        for (const std::string& change : restored.changes) scheduler->changes += change + '\n';
        return true;
    });
}

uint32_t extkit_scheduler_changes(const extkit_scheduler* scheduler, char* buffer, uint32_t capacity) {
    return guarded_text(scheduler, buffer, capacity, [&] { return scheduler->changes; });
}

void extkit_scheduler_free(extkit_scheduler* scheduler) {
    delete scheduler;
}
