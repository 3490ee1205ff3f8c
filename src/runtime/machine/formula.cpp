// Evaluating a formula.

#include "runtime/machine/formula.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "runtime/machine/table.hpp"

namespace extkit::machine {
namespace {

constexpr double failure = std::numeric_limits<double>::quiet_NaN();

double finite(double number) {
    return std::isfinite(number) ? number : failure;
}

double combine(Term::Kind kind, Operand left, Operand right) {
    using Kind = Term::Kind;
    if (left.failed() || right.failed()) return failure;
    const double a = left.number;
    const double b = right.number;
    const auto same = [&] {
        return left.text != nullptr && right.text != nullptr ? *left.text == *right.text : a == b;
    };
    switch (kind) {
        case Kind::add: return finite(a + b);
        case Kind::subtract: return finite(a - b);
        case Kind::multiply: return finite(a * b);
        case Kind::divide: return b == 0 ? failure : finite(a / b);
        case Kind::remainder: return b == 0 ? failure : std::fmod(a, b) + 0.0;  // The sum turns -0 into 0.
        case Kind::minimum: return std::min(a, b);
        case Kind::maximum: return std::max(a, b);
        case Kind::equal: return same() ? 1 : 0;
        case Kind::not_equal: return same() ? 0 : 1;
        case Kind::less: return a < b ? 1 : 0;
        case Kind::less_equal: return a <= b ? 1 : 0;
        case Kind::greater: return a > b ? 1 : 0;
        default: return a >= b ? 1 : 0;
    }
}

/// SplitMix64, from 0 up to but not including 1. Saved games rely on this sequence.
double draw_number(std::uint64_t& state) {
    std::uint64_t bits = state += 0x9E37'79B9'7F4A'7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58'476D'1CE4'E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D0'49BB'1331'11EBU;
    return static_cast<double>((bits ^ (bits >> 31U)) >> 11U) * 0x1p-53;
}

Operand ask(const Instruction& step, const Table& table, const Surroundings& surroundings) {
    const Variable& function = table.model.functions[step.subject];
    const HostFunctions& host = *surroundings.host;
    std::optional<Value> answer = host ? host({step.subject, function.name}) : std::nullopt;
    if (!answer) return step.constant;
    if (!can_hold(type_of(function.value), *answer)) return {failure, nullptr};
    if (type_of(*answer) != Type::string) return operand_of(*answer);
    return operand_of(surroundings.answers[step.answer] = std::move(*answer));
}

}  // namespace

void store(Operand operand, Value& value) {
    if (auto* number = std::get_if<double>(&value)) {
        *number = operand.number;
    } else if (auto* text = std::get_if<std::string>(&value)) {
        *text = *operand.text;
    } else {
        value = operand.number != 0;
    }
}

bool Configuration::has(const Table& table, StateId state) const {
    return !table.part_in(leaves, state).empty() && !std::binary_search(absent.begin(), absent.end(), state);
}

Operand evaluate(const Formula& formula, const Table& table, const Surroundings& surroundings) {
    using Op = Instruction::Op;
    Operand stack[Formula::deepest + 1];
    Operand* top = stack;
    *top = {failure, nullptr};
    const Instruction* const end = formula.code.data() + formula.code.size();
    for (const Instruction* step = formula.code.data(); step != end; ++step) {
        switch (step->op) {
            case Op::constant: *++top = step->constant; break;
            case Op::variable: *++top = operand_of(surroundings.variables[step->subject]); break;
            case Op::field: *++top = surroundings.fields[step->subject]; break;
            case Op::in_state:
                *++top = {surroundings.configuration.has(table, step->subject) ? 1.0 : 0.0, nullptr};
                break;
            case Op::function: *++top = ask(*step, table, surroundings); break;
            case Op::random: *++top = {draw_number(*surroundings.random), nullptr}; break;
            case Op::dt: *++top = {surroundings.dt, nullptr}; break;
            case Op::negate: top->number = 0 - top->number; break;
            case Op::logical_not: top->number = 1 - top->number; break;
            case Op::absolute: top->number = std::abs(top->number); break;
            case Op::and_then:
            case Op::or_else:
                // A failure on the left is skipped over too, and so becomes the result.
                if (top->number == (step->op == Op::and_then ? 1 : 0)) {
                    --top;
                } else {
                    step += step->subject;
                }
                break;
            case Op::combine: --top; *top = {combine(step->kind, top[0], top[1]), nullptr};
        }
    }
    return *top;
}

}  // namespace extkit::machine
