// Parses expressions into postfix terms.

#include "grammar/expression.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "extkit/load/machine.hpp"

namespace extkit::machine {
namespace {

namespace rules = grammar::expression;
using Kind = Term::Kind;

/// Keeps the parser's recursion small, and what it yields within what the runtime can evaluate.
constexpr int deepest_group = 24;

/// Returns advice for syntax that other languages accept here.
std::string_view advice_on(std::string_view rest) {
    constexpr std::pair<std::string_view, std::string_view> habits[] = {
        {"&", "write `and` for `&&`"},
        {"|", "write `or` for `||`"},
        {"==", "comparisons do not chain: join them with `and`"},
        {"!=", "comparisons do not chain: join them with `and`"},
        {"<", "comparisons do not chain: join them with `and`"},
        {">", "comparisons do not chain: join them with `and`"},
        {"=", "write `==` to compare"},
    };
    for (const auto& [start, advice] : habits) {
        if (rest.starts_with(start)) return advice;
    }
    return {};
}

class Builder {
public:
    explicit Builder(std::string_view text) : text_(text) { result_.expression.text = text; }

    [[nodiscard]] Term term(Kind kind, std::string_view written, Value value = {}) const {
        return {kind, std::move(value), offset_of(written), static_cast<std::uint32_t>(written.size())};
    }

    void add(Term term) { result_.expression.terms.push_back(std::move(term)); }

    void add_number(std::string_view written) {
        const double number = parse_decimal(written).value_or(HUGE_VAL);
        if (!std::isfinite(number)) fail(written, "this number is out of range");
        add(term(Kind::constant, written, number));
    }

    /// An operator waits until its last operand is complete. A constant stands for an open parenthesis.
    void hold(Kind kind, std::string_view written) { held_.push_back(term(kind, written)); }

    void hold_binary(std::string_view written) {
        auto kind = Kind::add;
        while (!same_name(to_string(kind), written)) kind = static_cast<Kind>(static_cast<int>(kind) + 1);
        hold(kind, written);
    }

    void open_call(std::string_view name) {
        Kind kind = Kind::function;
        for (const Kind built_in : {Kind::minimum, Kind::maximum, Kind::absolute, Kind::random}) {
            if (same_name(to_string(built_in), name)) kind = built_in;
        }
        calls_.push_back({term(kind, name, std::string(name))});
        hold(Kind::constant, name);
    }

    /// `min(a, b, c)` is `min(min(a, b), c)`.
    void add_argument() {
        OpenCall& call = calls_.back();
        if (++call.arguments > 1) add(call.term);
    }

    void close_call() {
        const auto [call, arguments] = calls_.back();
        calls_.pop_back();
        release();
        const std::string_view name = text_.substr(call.offset, call.length);
        if (call.kind == Kind::minimum || call.kind == Kind::maximum) {
            if (arguments < 2) fail(name, code(name) + " takes two or more numbers");
            return;
        }
        if (call.kind == Kind::absolute && arguments != 1) fail(name, code(name) + " takes one number");
        if (call.kind == Kind::random && arguments != 0) fail(name, code(name) + " takes no arguments");
        if (call.kind == Kind::function && arguments != 0) {
            fail(name, "only `min`, `max`, `abs` and `in` take arguments, and " + code(name) + " is none of them");
        }
        add(call);
    }

    void release() {
        if (held_.back().kind != Kind::constant) add(held_.back());
        held_.pop_back();
    }

    void release_all(Kind kind) {
        while (!held_.empty() && held_.back().kind == kind) release();
    }

    void fail(std::string_view written, std::string message) {
        if (!result_.error.empty()) return;
        result_.error = std::move(message);
        result_.offset = offset_of(written);
        result_.length = static_cast<std::uint32_t>(written.size());
    }

    /// Reports that `what` is expected at `place`.
    void expect(std::string_view place, const std::string& what, bool after_operand) {
        const std::string_view rest = text_.substr(offset_of(place));
        if (rest.empty()) return fail(rest, "the expression ends where " + what + " is due");
        const std::string_view found = first_token(rest);
        if (const auto advice = advice_on(rest); after_operand && !advice.empty())
            return fail(found, std::string(advice));
        if (rest[0] == '"') return fail(found, "a string in an expression takes single quotes");
        if (found == "!") return fail(found, "write `not` for `!`");
        fail(found, what + " is due here, not " + code(found));
    }

    void limit_depth() {
        int depth = 0;
        bool in_string = false;
        for (std::size_t i = 0; i < text_.size(); ++i) {
            in_string ^= text_[i] == '\'';
            if (!in_string) depth += text_[i] == '(' ? 1 : text_[i] == ')' ? -1 : 0;
            if (depth > deepest_group) return fail(text_.substr(i, 1), "parentheses are nested more than 24 deep");
        }
    }

    [[nodiscard]] bool failed() const { return !result_.error.empty(); }

    ParsedExpression finish() {
        if (failed()) result_.expression.terms.clear();
        return std::move(result_);
    }

private:
    struct OpenCall {
        Term term;
        std::size_t arguments = 0;
    };

    [[nodiscard]] std::uint32_t offset_of(std::string_view part) const {
        return static_cast<std::uint32_t>(part.data() - text_.data());
    }

    static std::string_view first_token(std::string_view rest) {
        const auto is_letter = [](char c) { return is_word_byte(c) || !is_ascii(c); };
        const auto is_sign = [](char c) { return std::string_view("&|=!<>").find(c) != std::string_view::npos; };
        const auto end = is_letter(rest[0]) ? std::find_if_not(rest.begin(), rest.end(), is_letter)
                                            : std::find_if_not(rest.begin(), rest.end(), is_sign);
        return rest.substr(0, std::max<std::size_t>(1, static_cast<std::size_t>(end - rest.begin())));
    }

    std::string_view text_;
    ParsedExpression result_;
    std::vector<Term> held_;
    std::vector<OpenCall> calls_;
};

std::string_view unquoted(std::string_view written) {
    return written.substr(1, std::max<std::size_t>(written.size(), 2) - 2);
}

template <typename Rule>
inline constexpr bool is_operation = false;
template <typename Sign, typename Side>
inline constexpr bool is_operation<rules::operation<Sign, Side>> = true;

template <typename Rule, typename... Rules>
inline constexpr bool is = (std::is_same_v<Rule, Rules> || ...);

template <typename Rule>
struct Build {
    template <typename Input>
    static void apply(const Input& input, Builder& builder) {
        using namespace rules;
        [[maybe_unused]] const std::string_view written = input.string_view();
        if constexpr (is<Rule, number>) builder.add_number(written);
        if constexpr (is<Rule, text>)
            builder.add(builder.term(Kind::constant, written, std::string(unquoted(written))));
        if constexpr (is<Rule, truth>) builder.add(builder.term(Kind::constant, written, same_name(written, "true")));
        if constexpr (is<Rule, variable>) builder.add(builder.term(Kind::variable, written, std::string(written)));
        if constexpr (is<Rule, rules::state>) {
            builder.add(builder.term(Kind::in_state, unquoted(written), std::string(unquoted(written))));
        }
        if constexpr (is<Rule, callee>) builder.open_call(written);
        if constexpr (is<Rule, argument>) builder.add_argument();
        if constexpr (is<Rule, call>) builder.close_call();

        if constexpr (is<Rule, or_sign, and_sign, comparison_sign, sum_sign, product_sign>)
            builder.hold_binary(written);
        if constexpr (is<Rule, not_sign>) builder.hold(Kind::logical_not, written);
        if constexpr (is<Rule, minus_sign>) builder.hold(Kind::negate, written);
        if constexpr (is<Rule, open_group>) builder.hold(Kind::constant, written);
        if constexpr (is<Rule, group> || is_operation<Rule>) builder.release();
        if constexpr (is<Rule, factor>) builder.release_all(Kind::negate);
        if constexpr (is<Rule, negation>) builder.release_all(Kind::logical_not);

        if constexpr (is<Rule, missing_operand>) builder.expect(written, "a value", false);
        if constexpr (is<Rule, missing_state>) builder.expect(written, "a state in single quotes", false);
        if constexpr (is<Rule, missing_quote>) builder.expect(written, "the closing `'`", false);
        if constexpr (is<Rule, missing_close>) builder.expect(written, "`)`", true);
        if constexpr (is<Rule, missing_end>) builder.expect(written, "an operator", true);
    }
};

}  // namespace

ParsedExpression parse_expression(std::string_view text) {
    Builder builder(text);
    builder.limit_depth();
    if (!builder.failed()) {
        tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy> input(text.data(), text.size(), "");
        tao::pegtl::parse<rules::whole, Build>(input, builder);
    }
    return builder.finish();
}

}  // namespace extkit::machine
