// Postfix terms as text again, with only the parentheses that they need.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "base/text.hpp"
#include "extkit/load/machine.hpp"
#include "load/write/writing.hpp"

namespace extkit {
namespace {

using machine::Term;

/// From the loosest to the tightest, as in `grammar/expression.hpp`.
enum class Tightness : std::uint8_t { disjunction, conjunction, negation, comparison, sum, product, factor };

struct Phrase {
    std::string text;
    Tightness tightness = Tightness::factor;
};

Tightness tightness_of(Term::Kind kind) {
    switch (kind) {
        case Term::Kind::logical_or: return Tightness::disjunction;
        case Term::Kind::logical_and: return Tightness::conjunction;
        case Term::Kind::add:
        case Term::Kind::subtract: return Tightness::sum;
        case Term::Kind::multiply:
        case Term::Kind::divide:
        case Term::Kind::remainder: return Tightness::product;
        default: return Tightness::comparison;
    }
}

std::string grouped(Phrase phrase, bool needs_group) {
    return needs_group ? '(' + phrase.text + ')' : std::move(phrase.text);
}

/// Nothing if the term is an operator.
std::optional<std::string> operand_text(const Term& term) {
    const auto* text = std::get_if<std::string>(&term.value);
    std::string name = text != nullptr ? *text : "";
    switch (term.kind) {
        case Term::Kind::variable: return name;
        case Term::Kind::in_state: return "in('" + name + "')";
        case Term::Kind::function: return name + "()";
        case Term::Kind::random: return "random()";
        case Term::Kind::constant: break;
        default: return std::nullopt;
    }
    if (const auto* number = std::get_if<double>(&term.value)) return std::string(Literal(*number).spelling());
    return text != nullptr ? '\'' + name + '\'' : std::get<bool>(term.value) ? "true" : "false";
}

Phrase unary_phrase(Term::Kind kind, Phrase operand) {
    if (kind == Term::Kind::absolute) return {"abs(" + operand.text + ')'};
    const Tightness own = kind == Term::Kind::negate ? Tightness::factor : Tightness::negation;
    const bool needs_group = operand.tightness < own;
    return {(kind == Term::Kind::negate ? "-" : "not ") + grouped(std::move(operand), needs_group), own};
}

Phrase binary_phrase(Term::Kind kind, Phrase left, Phrase right) {
    if (kind == Term::Kind::minimum || kind == Term::Kind::maximum)
        return {concat({to_string(kind), "(", left.text, ", ", right.text, ")"})};
    const Tightness own = tightness_of(kind);
    const bool groups_left = left.tightness < own || (left.tightness == own && own == Tightness::comparison);
    const bool groups_right = right.tightness <= own;
    return {grouped(std::move(left), groups_left) + concat({" ", to_string(kind), " "}) +
                grouped(std::move(right), groups_right),
            own};
}

/// Empty unless the terms make just one expression.
std::string infix_text(const std::vector<Term>& terms) {
    std::vector<Phrase> stack;
    const auto take = [&stack] {
        Phrase top = std::move(stack.back());
        stack.pop_back();
        return top;
    };
    for (const Term& term : terms) {
        const bool is_unary = term.kind == Term::Kind::negate || term.kind == Term::Kind::logical_not ||
                              term.kind == Term::Kind::absolute;
        if (std::optional<std::string> text = operand_text(term)) {
            stack.push_back({std::move(*text)});
        } else if (stack.size() < (is_unary ? 1U : 2U)) {
            return {};
        } else if (is_unary) {
            stack.push_back(unary_phrase(term.kind, take()));
        } else {
            Phrase right = take();
            stack.push_back(binary_phrase(term.kind, take(), std::move(right)));
        }
    }
    return stack.size() == 1 ? take().text : "";
}

/// A negative number is parsed as a positive one and a minus.
bool parses_to(const std::string& text, const std::vector<Term>& terms) {
    std::vector<Term> wanted;
    for (const Term& term : terms) {
        const double* number = term.kind == Term::Kind::constant ? std::get_if<double>(&term.value) : nullptr;
        wanted.push_back(term);
        if (number == nullptr || *number >= 0) continue;
        wanted.back().value = std::abs(*number);
        wanted.push_back({.kind = Term::Kind::negate});
    }
    const auto same = [](const Term& a, const Term& b) {
        return a.kind == b.kind && (a.kind == Term::Kind::random || !operand_text(a) || a.value == b.value);
    };
    return !wanted.empty() && std::ranges::equal(machine::parse_expression(text).expression.terms, wanted, same);
}

}  // namespace

Literal expression_literal(Writer& writer, const machine::Expression& expression) {
    const std::vector<Term>& terms = expression.terms;
    if (terms.size() == 1 && terms.front().kind == Term::Kind::constant) {
        if (const auto* number = std::get_if<double>(&terms.front().value)) return *number;
    }
    if (parses_to(expression.text, terms)) return expression.text;
    const std::string text = infix_text(terms);
    if (text.empty()) {
        writer.fail("the terms of an expression are missing, or do not make one expression");
    } else if (!parses_to(text, terms)) {
        writer.fail("the expression " + code(text) +
                    " would not read back: a name in it is no word, a string has a `'`, or it is nested too deep");
    }
    return text;
}

}  // namespace extkit
