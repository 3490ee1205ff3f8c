// What a host does to a scheduler's world, and what it takes over from it.

#include "base/text.hpp"
#include "c_api/scheduler.hpp"
#include "c_api/values.hpp"

namespace extkit::c_api {
namespace {

std::optional<std::vector<multitask::Point>> ask_router(extkit_router router, void* user, std::string_view actor,
                                                        multitask::Point from, multitask::Point to) {
    constexpr std::int32_t most_corners = 1'000'000;
    const std::string name(actor);
    std::vector<double> numbers(64);
    const auto ask = [&] {
        return router(user, name.c_str(), from.x, from.y, to.x, to.y, numbers.data(), count_of(numbers) / 2);
    };
    const auto fits = [&](std::int32_t count) { return static_cast<std::size_t>(count) <= numbers.size() / 2; };
    std::int32_t count = ask();
    if (count > 0 && count <= most_corners && !fits(count)) {
        numbers.resize(2 * static_cast<std::size_t>(count));
        count = ask();
    }
    if (count < 0 || !fits(count)) return std::nullopt;
    std::vector<multitask::Point> corners(static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = {numbers[2 * i], numbers[2 * i + 1]};
    return corners;
}

/// Fails with `why` if the actor exists.
bool fail_for_actor(const extkit_scheduler& scheduler, const char* actor, const std::string& why) {
    return scheduler.value.actor(text_of(actor)) ? fail(why) : fail_to_find("actor", actor);
}

/// The name of a thing is a whole string that the scheduler keeps, so it ends with a NUL.
const char* kept_name(std::string_view name) {
    return name.data();
}

}  // namespace
}  // namespace extkit::c_api

using namespace extkit::c_api;

int32_t extkit_scheduler_set_variable(extkit_scheduler* scheduler, const char* actor, const char* variable,
                                      const extkit_value* value) {
    return guarded(scheduler, [&]() -> bool {
        if (value == nullptr) return fail("`value` is null");
        if (!is_enum(value->type, EXTKIT_TYPE_BOOLEAN, "type")) return false;
        extkit::machine::Value given = value->number;
        if (value->type == EXTKIT_TYPE_STRING) given = std::string(text_of(value->string));
        if (value->type == EXTKIT_TYPE_BOOLEAN) given = value->boolean != 0;
        if (scheduler->value.set_variable(text_of(actor), text_of(variable), given)) return true;
        if (!scheduler->value.variable(text_of(actor), text_of(variable)))
            return fail_for_actor(*scheduler, actor, "there is no variable " + extkit::code(text_of(variable)));
        return fail(extkit::code(text_of(variable)) + " has another type, or the number is not finite");
    });
}

const extkit_value* extkit_scheduler_variable(extkit_scheduler* scheduler, const char* actor, const char* variable) {
    return guarded(scheduler, [&]() -> const extkit_value* {
        const auto value = scheduler->value.variable(text_of(actor), text_of(variable));
        if (!value) {
            fail_for_actor(*scheduler, actor, "there is no variable " + extkit::code(text_of(variable)));
            return nullptr;
        }
        Keeper& keeper = scheduler->of_variable;
        keeper.clear();
        return keeper.keep(view_of_value(*keeper.keep(*value)));
    });
}

int32_t extkit_scheduler_add(extkit_scheduler* scheduler, const char* name, const char* model, double x, double y,
                             double heading) {
    return guarded(scheduler, [&]() -> bool {
        if (scheduler->value.add(text_of(name), text_of(model), {x, y}, heading)) return true;
        if (scheduler->value.actor(text_of(name)) || scheduler->value.object(text_of(name)))
            return fail("there is already something named " + extkit::code(text_of(name)));
        if (text_of(name).empty() || text_of(name) == "self") return fail("a name cannot be empty or `self`");
        return fail("no scene declares " + extkit::code(text_of(model)) + ", or a number is out of range");
    });
}

int32_t extkit_scheduler_remove(extkit_scheduler* scheduler, const char* name) {
    return guarded(scheduler, [&]() -> bool {
        if (scheduler->value.remove(text_of(name))) return true;
        return fail_to_find("object or actor", name);
    });
}

int32_t extkit_scheduler_add_wall(extkit_scheduler* scheduler, double x0, double y0, double x1, double y1) {
    return guarded(scheduler, [&]() -> bool {
        if (scheduler->value.add_wall({x0, y0}, {x1, y1})) return true;
        if (scheduler->value.has_wall({x0, y0}, {x1, y1})) return fail("that wall is there already");
        return fail("the wall has no length, a number is out of range, or there are 100,000 walls");
    });
}

int32_t extkit_scheduler_remove_wall(extkit_scheduler* scheduler, double x0, double y0, double x1, double y1) {
    return guarded(scheduler, [&]() -> bool {
        if (scheduler->value.remove_wall({x0, y0}, {x1, y1})) return true;
        return fail("there is no wall with those ends");
    });
}

int32_t extkit_scheduler_has_wall(const extkit_scheduler* scheduler, double x0, double y0, double x1, double y1) {
    return guarded(scheduler, [&] { return scheduler->value.has_wall({x0, y0}, {x1, y1}); });
}

int32_t extkit_scheduler_place(extkit_scheduler* scheduler, const char* actor, double x, double y, double heading) {
    return guarded(scheduler, [&] {
        return scheduler->value.place(text_of(actor), {x, y}, heading) ||
               fail_for_actor(*scheduler, actor, "a number is out of range");
    });
}

const extkit_object* extkit_scheduler_object(extkit_scheduler* scheduler, const char* name) {
    return guarded(scheduler, [&]() -> const extkit_object* {
        const auto object = scheduler->value.object(text_of(name));
        if (!object) return fail_to_find("object", name);
        Keeper& keeper = scheduler->of_object;
        keeper.clear();
        return keeper.keep(extkit_object{object->position.x, object->position.y, object->heading,
                                         keeper.text(object->carrier), object->taken});
    });
}

uint32_t extkit_scheduler_actors(const extkit_scheduler* scheduler, const char** names, uint32_t capacity) {
    return guarded(scheduler, [&] { return give_list(scheduler->value.actors(), names, capacity, kept_name); });
}

uint32_t extkit_scheduler_objects(const extkit_scheduler* scheduler, const char** names, uint32_t capacity) {
    return guarded(scheduler, [&] { return give_list(scheduler->value.objects(), names, capacity, kept_name); });
}

int32_t extkit_scheduler_on_route(extkit_scheduler* scheduler, extkit_router router, void* user) {
    return guarded(scheduler, [&] {
        using extkit::multitask::Point;
        const auto ask = [router, user](std::string_view actor, Point from, Point to) {
            return ask_router(router, user, actor, from, to);
        };
        scheduler->value.on_route(router == nullptr ? extkit::multitask::Router() : ask);
        return true;
    });
}

int32_t extkit_scheduler_let_host_finish(extkit_scheduler* scheduler, int32_t walks, int32_t steps) {
    if (scheduler != nullptr) scheduler->value.let_host_finish(walks != 0, steps != 0);
    return scheduler != nullptr ? 1 : 0;
}

int32_t extkit_scheduler_finish(extkit_scheduler* scheduler, const char* actor) {
    return guarded(scheduler, [&] {
        return scheduler->value.finish(text_of(actor)) ||
               fail_for_actor(*scheduler, actor, extkit::code(text_of(actor)) + " has no walk or step under way");
    });
}

int32_t extkit_scheduler_report_position(extkit_scheduler* scheduler, const char* actor, double x, double y) {
    return guarded(scheduler, [&] {
        return scheduler->value.report_position(text_of(actor), {x, y}) ||
               fail_for_actor(*scheduler, actor,
                              extkit::code(text_of(actor)) + " is not walking, or a number is out of range");
    });
}

int32_t extkit_scheduler_limit_work(extkit_scheduler* scheduler, uint64_t work) {
    if (scheduler != nullptr) scheduler->value.limit_work(static_cast<std::size_t>(std::min<uint64_t>(work, SIZE_MAX)));
    return scheduler != nullptr ? 1 : 0;
}
