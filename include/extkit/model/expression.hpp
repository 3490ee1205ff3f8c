#pragma once

// The guards and assignments of a statechart, as plain values.

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "extkit/model/origin.hpp"

namespace extkit::machine {

/// What a variable holds. Numbers are finite, and strings are UTF-8.
using Value = std::variant<double, std::string, bool>;

/// The alternatives of `Value`, in the same order.
enum class Type : std::uint8_t { number, string, boolean };

[[nodiscard]] inline Type type_of(const Value& value) {
    return static_cast<Type>(value.index());
}

[[nodiscard]] std::string_view to_string(Type type);

/// An operand, or an operator that takes the one or two results before it.
struct Term {
    enum class Kind : std::uint8_t {
        constant,
        variable,  ///< Also `dt` and `event.FIELD`, unless a variable has that name.
        in_state,
        negate,
        logical_not,
        add,
        subtract,
        multiply,
        divide,
        equal,
        not_equal,
        less,
        less_equal,
        greater,
        greater_equal,
        logical_and,
        logical_or,
        remainder,
        minimum,
        maximum,
        absolute,
        random,
        function,  ///< Asks the host.
    };

    Kind kind = Kind::constant;
    Value value;               ///< The constant, or the name of the variable, state or function.
    std::uint32_t offset = 0;  ///< Where it stands in `Expression::text`, in bytes.
    std::uint32_t length = 0;
};

/// An operator as it is written, such as `<=`.
[[nodiscard]] std::string_view to_string(Term::Kind kind);

/// `lives > 1` is the terms `lives`, `1`, `>`. An expression without terms means that there is no expression.
struct Expression {
    std::vector<Term> terms;  ///< In postfix order.
    std::string text;         ///< As written. Only messages and drawings use it.
    Origin origin = 0;
};

}  // namespace extkit::machine
