#include "runtime/machine/compile/formula.hpp"

#include <algorithm>
#include <utility>

namespace extkit::machine {
namespace {

constexpr std::string_view field_prefix = "event.";

/// Keywords ignore case.
bool is_keyword(std::string_view written, std::string_view keyword) {
    return std::equal(written.begin(), written.end(), keyword.begin(), keyword.end(),
                      [](char a, char b) { return (a >= 'A' && a <= 'Z' ? a - 'A' + 'a' : a) == b; });
}

class TypeChecker {
public:
    TypeChecker(Table& table, const Expression& expression, Site& site)
        : table_(table), expression_(expression), site_(site), formula_{.expression = &expression} {}

    Formula run(std::optional<Type> wanted, std::string_view purpose) {
        for (const Term& term : expression_.terms) {
            if (!check(term)) return {};
            if (results_.size() > Formula::deepest) {
                fail(term, "this expression is nested too deeply");
                return {};
            }
        }
        const Term whole{.length = static_cast<std::uint32_t>(expression_.text.size())};
        if (results_.size() != 1) {
            fail(whole, "these terms do not make one expression");
            return {};
        }
        formula_.type = results_[0].type;
        if (!wanted || formula_.type == *wanted) return std::move(formula_);
        fail(whole, std::string(purpose) + " " + described(*wanted) + ", but this is " + described(formula_.type));
        return {};
    }

private:
    using Kind = Term::Kind;
    using Op = Instruction::Op;

    /// An operand that waits for its operator.
    struct Result {
        Type type = Type::number;
        std::size_t start = 0;  ///< Of its code.
    };

    bool check(const Term& term) {
        switch (term.kind) {
            case Kind::constant: return constant(term);
            case Kind::variable: return variable(term);
            case Kind::in_state: return state(term);
            case Kind::function: return function(term);
            case Kind::random: table_.has_random = formula_.draws = true; return push({Op::random}, Type::number);
            case Kind::negate: return unary(term, Op::negate, Type::number);
            case Kind::absolute: return unary(term, Op::absolute, Type::number);
            case Kind::logical_not: return unary(term, Op::logical_not, Type::boolean);
            case Kind::logical_and: return shortened(term, Op::and_then);
            case Kind::logical_or: return shortened(term, Op::or_else);
            case Kind::equal: return comparison(term, std::nullopt, 0b010);
            case Kind::not_equal: return comparison(term, std::nullopt, 0b101);
            case Kind::less: return comparison(term, Type::number, 0b001);
            case Kind::less_equal: return comparison(term, Type::number, 0b011);
            case Kind::greater: return comparison(term, Type::number, 0b100);
            case Kind::greater_equal: return comparison(term, Type::number, 0b110);
            default: return binary(term, Type::number, Type::number);
        }
    }

    bool push(const Instruction& instruction, Type type) {
        formula_.varies |= instruction.op != Op::constant;
        results_.push_back({type, formula_.code.size()});
        formula_.code.push_back(instruction);
        return true;
    }

    bool constant(const Term& term) {
        const Operand value = operand_of(term.value);
        if (!std::isfinite(value.number)) return fail(term, "this number is too large");
        if (value.text != nullptr) table_.sizes.text = std::max(table_.sizes.text, value.text->size());
        return push({.constant = value}, type_of(term.value));
    }

    bool variable(const Term& term) {
        const std::string_view name = name_in(term);
        if (const auto found = table_.variable_ids.find(name); found != table_.variable_ids.end()) {
            return push({.op = Op::variable, .subject = found->second},
                        type_of(table_.model.variables[found->second].value));
        }
        if (is_keyword(name.substr(0, field_prefix.size()), field_prefix)) return field(term);
        if (is_keyword(name, "dt")) {
            return site_.in_update ? push({Op::dt}, Type::number) : fail(term, "`dt` is known only in an `Update`");
        }
        if (table_.function_ids.contains(name)) {
            return fail(term, ticked(name) + " is a function: write " + ticked(std::string(name) + "()"));
        }
        if (!site_.events.empty() && has_field(site_.events[0], name)) {
            return fail(term, ticked(name) + " is a field: write " + ticked(std::string(field_prefix).append(name)));
        }
        return fail(term, "there is no variable " + ticked(name), Problem::Kind::unknown_variable);
    }

    [[nodiscard]] const Layout& layout_of(const Reference& event) const {
        return table_.layout(table_.events.find(without_wildcard(event.name)));
    }

    [[nodiscard]] bool has_field(const Reference& event, std::string_view name) const {
        return layout_of(event).find(name) < layout_of(event).fields.size();
    }

    bool field(const Term& term) {
        if (site_.events.empty()) {
            return fail(term, ticked(name_in(term)) + " can be read only in an `On`, so keep it in a variable there");
        }
        const std::string_view name = name_in(term).substr(field_prefix.size());
        if (!site_.fields.contains(name) && !find_field(term, name)) return false;
        const FieldSlot found = site_.fields[name];
        return push({.op = Op::field, .subject = found.slot}, found.type);
    }

    bool find_field(const Term& term, std::string_view name) {
        std::optional<FieldSlot> first;
        for (const Reference& event : site_.events) {
            const Layout& layout = layout_of(event);
            const std::size_t place = layout.find(name);
            if (place == layout.slots.size()) {
                const auto length = static_cast<std::uint32_t>(name.size());
                const std::uint32_t skipped = term.length > length ? term.length - length : 0;
                fail({term.kind, std::string(name), term.offset + skipped, term.length - skipped},
                     "the event " + ticked(event.name) + " has no field " + ticked(name), Problem::Kind::unknown_field);
                table_.problems.back().related = layout.origin;
                return false;
            }
            const FieldSlot slot = layout.slots[place];
            if (first && first->type != slot.type) {
                return fail(term, ticked(name) + " is " + described(first->type) + " in " +
                                      ticked(site_.events[0].name) + ", but " + described(slot.type) + " in " +
                                      ticked(event.name));
            }
            first = slot;
        }
        site_.fields.emplace(name, *first);
        return true;
    }

    bool state(const Term& term) {
        const auto found = table_.state_ids.find(name_in(term));
        if (found == table_.state_ids.end()) {
            return fail(term, "there is no state " + ticked(name_in(term)), Problem::Kind::unknown_state);
        }
        if (table_[found->second].is_history()) {
            return fail(term, ticked(name_in(term)) + " is a history, which is never active");
        }
        return push({.op = Op::in_state, .subject = found->second}, Type::boolean);
    }

    bool function(const Term& term) {
        const auto found = table_.function_ids.find(name_in(term));
        if (found == table_.function_ids.end()) {
            return fail(term, "there is no function " + ticked(name_in(term)), Problem::Kind::unknown_function);
        }
        const Value& usual = table_.model.functions[found->second].value;
        // No other operand that is alive at the same time has this height.
        const std::size_t height = results_.size();
        if (type_of(usual) == Type::string) table_.sizes.answers = std::max(table_.sizes.answers, height + 1);
        formula_.asks = true;
        return push({.op = Op::function,
                     .answer = static_cast<std::uint8_t>(height),
                     .subject = found->second,
                     .constant = operand_of(usual)},
                    type_of(usual));
    }

    bool unary(const Term& term, Op op, Type type) {
        formula_.code.push_back({op});
        return apply(term, 1, type, type);
    }

    bool binary(const Term& term, std::optional<Type> takes, Type gives) {
        formula_.code.push_back({Op::combine, term.kind});
        return apply(term, 2, takes, gives);
    }

    bool comparison(const Term& term, std::optional<Type> takes, std::uint8_t outcomes) {
        const auto is_plain = [&](const Result& side) {
            const Op op = formula_.code[side.start].op;
            return side.type == Type::number && (op == Op::constant || op == Op::variable || op == Op::field);
        };
        if (expression_.terms.size() == 3 && results_.size() == 2 && is_plain(results_[0]) && is_plain(results_[1])) {
            formula_.outcomes = outcomes;
        }
        return binary(term, takes, Type::boolean);
    }

    bool shortened(const Term& term, Op op) {
        const std::size_t right = results_.empty() ? 0 : results_.back().start;
        auto& code = formula_.code;
        const Instruction skip{.op = op, .subject = static_cast<std::uint32_t>(code.size() - right)};
        code.insert(code.begin() + static_cast<std::ptrdiff_t>(right), skip);
        return apply(term, 2, Type::boolean, Type::boolean);
    }

    /// Replaces `count` operands of the type `takes`, or of any one type, with the result.
    bool apply(const Term& term, std::size_t count, std::optional<Type> takes, Type gives) {
        const std::string sign = ticked(to_string(term.kind));
        if (results_.size() < count) return fail(term, sign + " lacks an operand");
        const Type left = results_[results_.size() - count].type;
        const Type right = results_.back().type;
        if (!takes && left != right) {
            return fail(term, sign + " cannot compare " + described(left) + " with " + described(right));
        }
        if (takes && (left != *takes || right != *takes)) {
            const bool is_call = term.kind == Kind::minimum || term.kind == Kind::maximum;
            const std::string side = count == 1       ? "what follows"
                                     : is_call        ? "an argument"
                                     : left != *takes ? "its left side"
                                                      : "its right side";
            return fail(term, sign + " needs " + described(*takes) + ", but " + side + " is " +
                                  described(left != *takes ? left : right));
        }
        results_.resize(results_.size() - count + 1);
        results_.back().type = gives;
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
    Site& site_;
    Formula formula_;
    std::vector<Result> results_;
};

}  // namespace

Formula compile_formula(Table& table, const Expression& expression, Site& site, std::optional<Type> wanted,
                        std::string_view purpose) {
    return TypeChecker(table, expression, site).run(wanted, purpose);
}

bool is_built_in(std::string_view function) {
    constexpr std::string_view names[] = {"in", "min", "max", "abs", "random", "and", "or", "not", "true", "false"};
    return std::ranges::any_of(names, [&](std::string_view name) { return is_keyword(function, name); });
}

std::string described(Type type) {
    return type == Type::boolean ? "true or false" : "a " + std::string(to_string(type));
}

}  // namespace extkit::machine
