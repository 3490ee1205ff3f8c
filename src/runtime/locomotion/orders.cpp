#include <array>

#include "runtime/locomotion/tables.hpp"

namespace extkit {

using detail::index_of;

Gait gait_for(Order order) {
    constexpr std::array<Gait, order_count> gaits = {Gait::walk,   Gait::walk, Gait::spot,    Gait::sneak,
                                                     Gait::normal, Gait::fast, Gait::assault, Gait::bow};
    return gaits[index_of(order)];
}

std::string_view to_string(Order order) {
    constexpr std::array<std::string_view, order_count> names = {"patrol", "carry",  "search", "sneak",
                                                                 "move",   "combat", "charge", "withdraw"};
    return names[index_of(order)];
}

std::string_view to_string(Ground ground) {
    constexpr std::array<std::string_view, 3> names = {"easy", "hard", "very_hard"};
    return names[index_of(ground)];
}

std::string_view to_string(GaitCause cause) {
    constexpr std::array<std::string_view, 7> names = {"none",   "heavy_item", "wounded", "tired",
                                                       "ground", "stamina",    "method"};
    return names[index_of(cause)];
}

std::string_view to_string(CounterTest test) {
    return test == CounterTest::bitwise ? "bitwise" : "remainder";
}

}  // namespace extkit
