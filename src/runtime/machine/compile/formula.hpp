#pragma once

// Type-checking an expression, and turning it into a formula.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "runtime/machine/table.hpp"

namespace extkit::machine {

/// Where an expression stands, which decides whether it can read `dt` and the fields of an event.
struct Site {
    std::span<const Reference> events;  ///< Those of its transition.
    bool in_update = false;
    std::unordered_map<std::string_view, FieldSlot> fields;  ///< Those that all of `events` were found to have.
};

/// Adds a problem to the table, and gives an empty formula, if the expression is invalid or not of the type `wanted`.
/// `purpose` says what wants that type, as in "a guard must be".
Formula compile_formula(Table& table, const Expression& expression, Site& site, std::optional<Type> wanted,
                        std::string_view purpose);

/// Whether expressions have a function of this name already.
bool is_built_in(std::string_view function);

/// "a number", or "true or false".
std::string described(Type type);

}  // namespace extkit::machine
