#pragma once

// Expressions, type-checked and ready to evaluate.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "extkit/runtime/machine.hpp"

namespace extkit::machine {

struct Table;

/// A value in the course of an evaluation. Truth is 1 or 0, and NaN stands for a failure of any type.
struct Operand {
    double number;
    const std::string* text;  ///< Null unless it is a string.

    [[nodiscard]] bool failed() const { return std::isnan(number); }
};

/// A string in it points into `value`.
inline Operand operand_of(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) return {*number, nullptr};
    if (const auto* truth = std::get_if<bool>(&value)) return {*truth ? 1.0 : 0.0, nullptr};
    return {0, std::get_if<std::string>(&value)};
}

/// `value` must be a number.
inline double number_in(const Value& value) {
    return *std::get_if<double>(&value);
}

/// See `Formula::outcomes`.
inline bool is_outcome(std::uint8_t outcomes, double left, double right) {
    return ((outcomes >> (int{left >= right} + int{left > right})) & 1) != 0;
}

/// Gives `value` an operand of its own type, which has not failed.
void store(Operand operand, Value& value);

/// Whether a variable or a field of this type can hold the value.
inline bool can_hold(Type type, const Value& value) {
    const auto* number = std::get_if<double>(&value);
    return type_of(value) == type && (number == nullptr || std::isfinite(*number));
}

struct Instruction {
    enum class Op : std::uint8_t {
        constant,
        variable,
        field,
        in_state,
        function,
        random,
        dt,
        negate,
        logical_not,
        absolute,
        and_then,  ///< These two stand between their sides, and skip the right one if the left one decides.
        or_else,
        combine,  ///< Any other operator with two sides.
    };

    Op op = Op::constant;
    Term::Kind kind = Term::Kind::constant;  ///< The operator of a `combine`.
    std::uint8_t answer = 0;                 ///< For a function, an index into `Surroundings::answers`.
    std::uint32_t subject = 0;               ///< The variable, field, state or function, or how far to skip.
    Operand constant{};
};

/// It points into its expression.
struct Formula {
    static constexpr std::size_t deepest = 128;

    const Expression* expression = nullptr;
    std::vector<Instruction> code;
    Type type = Type::boolean;
    bool varies = false;  ///< Its result depends on the run.
    bool asks = false;    ///< It has a function of the host.
    bool draws = false;   ///< It has `random()`.
    /// If it only compares two constants, variables or fields that are numbers: bit 0 is its result when the left one
    /// is less, bit 1 when they are equal and bit 2 when it is greater. Otherwise 0.
    std::uint8_t outcomes = 0;

    [[nodiscard]] bool empty() const { return code.empty(); }
    /// Whether evaluating it once more changes nothing and gives the same.
    [[nodiscard]] bool is_repeatable() const { return !asks && !draws; }

    /// The result of one that has `outcomes`. Most guards do.
    [[nodiscard]] bool compare(const Value* variables, const Operand* fields) const {
        const auto number = [&](const Instruction& side) {
            if (side.op == Instruction::Op::field) return fields[side.subject].number;
            if (side.op == Instruction::Op::constant) return side.constant.number;
            return number_in(variables[side.subject]);
        };
        return is_outcome(outcomes, number(code[0]), number(code[1]));
    }
};

/// Which states are active. In the middle of a step, some that the leaves imply are already left or not yet entered.
struct Configuration {
    std::span<const StateId> leaves;
    std::span<const StateId> absent;  ///< Sorted.

    [[nodiscard]] bool has(const Table& table, StateId state) const;
};

using HostFunctions = std::function<std::optional<Value>(const Question&)>;

/// All that an expression can read. A formula that does not vary needs none of it.
struct Surroundings {
    std::span<const Value> variables;
    Configuration configuration;
    const Operand* fields = nullptr;  ///< By `FieldSlot::slot`.
    double dt = 0;
    std::uint64_t* random = nullptr;
    const HostFunctions* host = nullptr;
    Value* answers = nullptr;  ///< Holds the strings that the host gives, until the next evaluation.
};

/// `formula` must not be empty.
Operand evaluate(const Formula& formula, const Table& table, const Surroundings& surroundings);

}  // namespace extkit::machine
