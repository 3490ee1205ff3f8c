#include "extkit/model/chassis.hpp"

#include <array>

namespace extkit {
namespace {

/// What the engine uses, in km/h, for a row that no file writes.
double built_in_speed(Method method, Gait mode) {
    constexpr std::array<double, gait_count> running = {2, 5, 9, 2, 9, 9, 1, 2};
    constexpr std::array<double, 3> lying = {1, 2, 5};
    const auto index = static_cast<std::size_t>(mode);
    return method == Method::run ? running[index] : lying[index];
}

}  // namespace

std::string_view to_string(Method method) {
    constexpr std::array<std::string_view, method_count> names = {"run", "crawl", "swim"};
    return names[static_cast<std::size_t>(method)];
}

std::string_view to_string(Gait gait) {
    constexpr std::array<std::string_view, gait_count> names = {"slow", "normal",  "fast",  "walk",
                                                                "bow",  "assault", "sneak", "spot"};
    return names[static_cast<std::size_t>(gait)];
}

std::string_view to_string(StrafeDirection direction) {
    constexpr std::array<std::string_view, 4> names = {"forth", "back", "left", "right"};
    return names[static_cast<std::size_t>(direction)];
}

std::span<const Gait> modes_of(Method method) {
    static constexpr Gait running[] = {Gait::sneak,  Gait::spot, Gait::walk, Gait::slow,
                                       Gait::normal, Gait::fast, Gait::bow};
    static constexpr Gait lying[] = {Gait::slow, Gait::normal, Gait::fast};
    if (method == Method::run) return running;
    return lying;
}

Gait mode_of(Method method, Gait gait) {
    if (method == Method::run) return gait == Gait::assault ? Gait::bow : gait;
    if (gait == Gait::bow || gait == Gait::assault) return Gait::fast;
    return gait == Gait::normal || gait == Gait::fast ? gait : Gait::slow;
}

const GaitRow* FootChassis::find(Method method, Gait gait) const {
    const Gait mode = mode_of(method, gait);
    for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
        if (row->method == method && row->mode == mode) return &*row;
    }
    return nullptr;
}

double FootChassis::speed(Method method, Gait gait) const {
    const GaitRow* row = find(method, gait);
    return row ? row->speed : built_in_speed(method, mode_of(method, gait));
}

}  // namespace extkit
