#include "runtime/machine/formula.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "runtime/machine/table.hpp"

namespace extkit::machine {
namespace {

using Kind = Term::Kind;
constexpr double failure = std::numeric_limits<double>::quiet_NaN();

Operand operand_of(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) return {*number, nullptr};
    if (const auto* truth = std::get_if<bool>(&value)) return {*truth ? 1.0 : 0.0, nullptr};
    return {0, std::get_if<std::string>(&value)};
}

std::string described(Type type) {
    return type == Type::boolean ? "true or false" : "a " + std::string(to_string(type));
}

class TypeChecker {
public:
    TypeChecker(Table& table, const Expression& expression) : table_(table), expression_(expression) {}

    Formula run(std::optional<Type> wanted, std::string_view purpose) {
        Formula formula{.expression = &expression_};
        for (const Term& term : expression_.terms) {
            Instruction& instruction = formula.code.emplace_back(Instruction{.kind = term.kind});
            if (!check(term, instruction)) return {};
            if (types_.size() > Formula::deepest) {
                fail(term, "this expression is nested too deeply");
                return {};
            }
        }
        const Term whole{.length = static_cast<std::uint32_t>(expression_.text.size())};
        if (types_.size() != 1) {
            fail(whole, "these terms do not make one expression");
        } else if (wanted && types_[0] != *wanted) {
            fail(whole, std::string(purpose) + " " + described(*wanted) + ", but this is " + described(types_[0]));
        } else {
            return formula;
        }
        return {};
    }

private:
    bool check(const Term& term, Instruction& instruction) {
        switch (term.kind) {
            case Kind::constant: return constant(term, instruction);
            case Kind::variable: return variable(term, instruction);
            case Kind::in_state: return state(term, instruction);
            case Kind::negate: return apply(term, 1, Type::number, Type::number);
            case Kind::logical_not: return apply(term, 1, Type::boolean, Type::boolean);
            case Kind::add:
            case Kind::subtract:
            case Kind::multiply:
            case Kind::divide: return apply(term, 2, Type::number, Type::number);
            case Kind::equal:
            case Kind::not_equal: return apply(term, 2, std::nullopt, Type::boolean);
            case Kind::logical_and:
            case Kind::logical_or: return apply(term, 2, Type::boolean, Type::boolean);
            default: return apply(term, 2, Type::number, Type::boolean);
        }
    }

    bool constant(const Term& term, Instruction& instruction) {
        instruction.constant = operand_of(term.value);
        if (!std::isfinite(instruction.constant.number)) return fail(term, "this number is too large");
        if (const std::string* text = instruction.constant.text) {
            table_.sizes.text = std::max(table_.sizes.text, text->size());
        }
        types_.push_back(type_of(term.value));
        return true;
    }

    bool variable(const Term& term, Instruction& instruction) {
        const auto found = table_.variable_ids.find(name_in(term));
        if (found == table_.variable_ids.end()) {
            return fail(term, "there is no variable " + ticked(name_in(term)), Problem::Kind::unknown_variable);
        }
        instruction.subject = found->second;
        types_.push_back(type_of(table_.model.variables[found->second].value));
        return true;
    }

    bool state(const Term& term, Instruction& instruction) {
        const auto found = table_.state_ids.find(name_in(term));
        if (found == table_.state_ids.end()) {
            return fail(term, "there is no state " + ticked(name_in(term)), Problem::Kind::unknown_state);
        }
        if (table_[found->second].is_history()) {
            return fail(term, ticked(name_in(term)) + " is a history, which is never active");
        }
        instruction.subject = found->second;
        types_.push_back(Type::boolean);
        return true;
    }

    /// Replaces `count` operands of the type `takes`, or of any one type, with the result.
    bool apply(const Term& term, std::size_t count, std::optional<Type> takes, Type gives) {
        const std::string sign = ticked(to_string(term.kind));
        if (types_.size() < count) return fail(term, sign + " lacks an operand");
        const Type left = types_[types_.size() - count];
        const Type right = types_.back();
        if (!takes && left != right) {
            return fail(term, sign + " cannot compare " + described(left) + " with " + described(right));
        }
        if (takes && (left != *takes || right != *takes)) {
            const std::string side = count == 1 ? "what follows" : left != *takes ? "its left side" : "its right side";
            return fail(term, sign + " needs " + described(*takes) + ", but " + side + " is " +
                                  described(left != *takes ? left : right));
        }
        types_.resize(types_.size() - count);
        types_.push_back(gives);
        return true;
    }

    static std::string_view name_in(const Term& term) {
        const auto* name = std::get_if<std::string>(&term.value);
        return name != nullptr ? *name : std::string_view();
    }

    bool fail(const Term& term, std::string message, Problem::Kind kind = Problem::Kind::expression) {
        table_.problems.push_back({.kind = kind,
                                   .message = std::move(message),
                                   .origin = expression_.origin,
                                   .name = std::string(name_in(term)),
                                   .offset = term.offset,
                                   .length = term.length});
        return false;
    }

    Table& table_;
    const Expression& expression_;
    std::vector<Type> types_;
};

double finite(double number) {
    return std::isfinite(number) ? number : failure;
}

double combine(Kind kind, Operand left, Operand right) {
    const double a = left.number;
    const double b = right.number;
    if (left.failed()) return failure;
    // An operand that is short-circuited cannot make the whole fail, as in `n != 0 and 1 / n < 2`.
    if (kind == Kind::logical_and) return a != 0 ? b : 0;
    if (kind == Kind::logical_or) return a != 0 ? 1 : b;
    if (right.failed()) return failure;

    const bool same = left.text != nullptr && right.text != nullptr ? *left.text == *right.text : a == b;
    switch (kind) {
        case Kind::add: return finite(a + b);
        case Kind::subtract: return finite(a - b);
        case Kind::multiply: return finite(a * b);
        case Kind::divide: return b == 0 ? failure : finite(a / b);
        case Kind::equal: return same ? 1 : 0;
        case Kind::not_equal: return same ? 0 : 1;
        case Kind::less: return a < b ? 1 : 0;
        case Kind::less_equal: return a <= b ? 1 : 0;
        case Kind::greater: return a > b ? 1 : 0;
        default: return a >= b ? 1 : 0;
    }
}

}  // namespace

bool Configuration::has(const Table& table, StateId state) const {
    return !table.part_in(leaves, state).empty() && !std::binary_search(absent.begin(), absent.end(), state);
}

Formula compile_formula(Table& table, const Expression& expression, std::optional<Type> wanted,
                        std::string_view purpose) {
    return TypeChecker(table, expression).run(wanted, purpose);
}

Operand evaluate(const Formula& formula, const Table& table, std::span<const Value> variables,
                 const Configuration& configuration) {
    Operand stack[Formula::deepest + 1];
    Operand* top = stack;
    *top = {failure, nullptr};
    for (const Instruction& step : formula.code) {
        switch (step.kind) {
            case Kind::constant: *++top = step.constant; break;
            case Kind::variable: *++top = operand_of(variables[step.subject]); break;
            case Kind::in_state: *++top = {configuration.has(table, step.subject) ? 1.0 : 0.0, nullptr}; break;
            case Kind::negate: top->number = 0 - top->number; break;
            case Kind::logical_not: top->number = 1 - top->number; break;
            default: --top; *top = {combine(step.kind, top[0], top[1]), nullptr};
        }
    }
    return *top;
}

}  // namespace extkit::machine
