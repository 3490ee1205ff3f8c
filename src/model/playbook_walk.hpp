#pragma once

// Going through all the parts or settings of a playbook.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/model/playbook.hpp"

namespace extkit::multitask {

/// Visits those in `Any` and `All` too, but does not follow `Use`. `Parts` is a vector of parts, const or not.
template <typename Parts, typename Visit>
void for_each_part_in(Parts& parts, Visit&& visit) {
    for (auto& part : parts) {
        visit(part);
        if (auto* any = std::get_if<Any>(&part.what)) for_each_part_in(any->parts, visit);
        if (auto* all = std::get_if<All>(&part.what)) for_each_part_in(all->parts, visit);
    }
}

/// `Book` is a `Playbook`, const or not.
template <typename Book, typename Visit>
void for_each_part(Book& playbook, Visit&& visit) {
    for (auto& constraint : playbook.constraints) for_each_part_in(constraint.parts, visit);
    for (auto& interaction : playbook.interactions) for_each_part_in(interaction.parts, visit);
    for (auto& scene : playbook.scenes) {
        for (auto& object : scene.objects) for_each_part_in(object.imposes, visit);
        for (auto& actor : scene.actors) for_each_part_in(actor.imposes, visit);
    }
}

/// `Model` is an `Interaction`, const or not.
template <typename Model, typename Visit>
void for_each_step(Model& interaction, Visit&& visit) {
    for (auto* steps : {&interaction.begin, &interaction.repeat, &interaction.loop, &interaction.end}) {
        for (auto& step : *steps) visit(step);
    }
}

template <typename Visit>
void for_each_set(const Interaction& interaction, Visit&& visit) {
    for_each_step(interaction, [&](const Step& step) {
        for (const Setting& setting : step.sets) visit(setting);
    });
}

template <typename Visit>
void for_each_transfer(const Interaction& interaction, Visit&& visit) {
    for_each_step(interaction, [&](const Step& step) {
        for (const Transfer& transfer : step.transfers) visit(transfer);
    });
}

/// `Model` is an `Object` or an `Actor`.
template <typename Model>
bool answers_to(const Model& thing, std::string_view name) {
    return thing.name == name || std::find(thing.tags.begin(), thing.tags.end(), name) != thing.tags.end();
}

/// The object without which a part cannot hold, or null. A gaze needs none: it may rest on a book.
inline const std::string* object_of(const Part& part) {
    const std::string* object = nullptr;
    if (const auto* circle = std::get_if<Circle>(&part.what)) object = &circle->object;
    if (const auto* cone = std::get_if<Cone>(&part.what)) object = &cone->object;
    if (const auto* sight = std::get_if<Sight>(&part.what)) object = &sight->object;
    if (const auto* facing = std::get_if<Facing>(&part.what)) object = &facing->object;
    if (const auto* surface = std::get_if<Surface>(&part.what)) object = &surface->object;
    return object && !object->empty() ? object : nullptr;
}

}  // namespace extkit::multitask
