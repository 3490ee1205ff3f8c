#pragma once

// Expressions, type-checked and ready to evaluate.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/model/machine.hpp"

namespace extkit::machine {

struct Table;

/// A value in the course of an evaluation. Truth is 1 or 0, and NaN stands for a failure of any type.
struct Operand {
    double number;
    const std::string* text;  ///< Null unless it is a string.

    [[nodiscard]] bool failed() const { return std::isnan(number); }
};

struct Instruction {
    Term::Kind kind = Term::Kind::constant;
    std::uint32_t subject = 0;  ///< The variable or state.
    Operand constant{};
};

/// It points into its expression.
struct Formula {
    static constexpr std::size_t deepest = 128;

    const Expression* expression = nullptr;
    std::vector<Instruction> code;

    [[nodiscard]] bool empty() const { return code.empty(); }
};

/// Which states are active. In the middle of a step, some that the leaves imply are already left or not yet entered.
struct Configuration {
    std::span<const StateId> leaves;
    std::span<const StateId> absent;  ///< Sorted.

    [[nodiscard]] bool has(const Table& table, StateId state) const;
};

/// Adds a problem to the table, and gives an empty formula, if the expression is invalid or not of the type `wanted`.
/// `purpose` says what wants that type, as in "a guard must be".
Formula compile_formula(Table& table, const Expression& expression, std::optional<Type> wanted,
                        std::string_view purpose);

/// `formula` must not be empty.
Operand evaluate(const Formula& formula, const Table& table, std::span<const Value> variables,
                 const Configuration& configuration);

}  // namespace extkit::machine
