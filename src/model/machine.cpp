#include "extkit/model/machine.hpp"

#include <cstddef>

namespace extkit::machine {

std::string_view to_string(Type type) {
    constexpr std::string_view names[] = {"number", "string", "boolean"};
    return names[static_cast<std::size_t>(type)];
}

std::string_view to_string(Term::Kind kind) {
    constexpr std::string_view names[] = {"constant", "variable", "in",  "-",   "not", "+",      "-",       "*",
                                          "/",        "==",       "!=",  "<",   "<=",  ">",      ">=",      "and",
                                          "or",       "%",        "min", "max", "abs", "random", "function"};
    return names[static_cast<std::size_t>(kind)];
}

std::string_view to_string(State::Kind kind) {
    constexpr std::string_view names[] = {"plain", "parallel", "final", "history", "deep_history"};
    return names[static_cast<std::size_t>(kind)];
}

std::string_view to_string(Transition::Trigger trigger) {
    constexpr std::string_view names[] = {"event", "always", "after"};
    return names[static_cast<std::size_t>(trigger)];
}

std::string_view to_string(Transition::Kind kind) {
    constexpr std::string_view names[] = {"to", "push", "pop", "reset"};
    return names[static_cast<std::size_t>(kind)];
}

std::string_view to_string(Action::Kind kind) {
    constexpr std::string_view names[] = {"call", "set", "raise", "send", "cancel", "when"};
    return names[static_cast<std::size_t>(kind)];
}

}  // namespace extkit::machine
