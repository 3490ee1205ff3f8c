#pragma once

// The expressions of statecharts, as in `{If "lives > 1 and not in('cutscene')"}`.
//
// The grammar never backtracks over a token. Where a required token is absent, a `missing` rule matches instead, so
// that the mistake has a place and a cause. Only parentheses recurse, and the caller bounds their depth.

#include <tao/pegtl.hpp>

namespace extkit::grammar::expression {

using namespace tao::pegtl;

struct gap : star<space> {};
template <typename Rule>
struct token : seq<Rule, gap> {};

struct missing_operand : success {};
struct missing_quote : success {};
struct missing_state : success {};
struct missing_close : success {};
struct missing_end : success {};

// Names may be in any script. Keywords ignore case.
struct name_start : sor<identifier_first, range<'\x80', '\xFF'>> {};
struct name_part : sor<name_start, digit, one<'.'>> {};
template <char... Letters>
struct word : seq<istring<Letters...>, not_at<name_part>> {};

struct or_sign : word<'o', 'r'> {};
struct and_sign : word<'a', 'n', 'd'> {};
struct not_sign : word<'n', 'o', 't'> {};
struct comparison_sign : sor<seq<one<'=', '!', '<', '>'>, one<'='>>, one<'<', '>'>> {};
struct sum_sign : one<'+', '-'> {};
struct product_sign : one<'*', '/', '%'> {};
struct minus_sign : one<'-'> {};

// Operands.
struct digits : plus<digit> {};
struct exponent : seq<one<'e', 'E'>, opt<one<'+', '-'>>, digits> {};
struct number : seq<sor<seq<digits, opt<one<'.'>, opt<digits>>>, seq<one<'.'>, digits>>, opt<exponent>> {};
struct quoted : seq<one<'\''>, star<not_one<'\''>>, sor<one<'\''>, missing_quote>> {};
struct text : quoted {};
struct truth : sor<word<'t', 'r', 'u', 'e'>, word<'f', 'a', 'l', 's', 'e'>> {};
struct variable : seq<not_at<sor<or_sign, and_sign, not_sign>>, name_start, star<name_part>> {};

struct close : sor<one<')'>, missing_close> {};
struct state : quoted {};
struct in_state : seq<token<word<'i', 'n'>>, token<one<'('>>, sor<token<state>, missing_state>, close> {};

struct disjunction;
struct open_group : one<'('> {};
struct group : seq<token<open_group>, disjunction, close> {};

struct callee : variable {};
struct argument : seq<disjunction> {};
struct arguments : sor<at<one<')'>>, list<argument, token<one<','>>>> {};
struct call : seq<at<variable, gap, one<'('>>, token<callee>, token<one<'('>>, arguments, close> {};

struct operand : token<sor<number, text, truth, in_state, call, variable, group, missing_operand>> {};

// Operators, from the tightest to the loosest. Comparisons do not chain.
template <typename Sign, typename Side>
struct operation : seq<token<Sign>, Side> {};

struct factor : seq<star<token<minus_sign>>, operand> {};
struct product : seq<factor, star<operation<product_sign, factor>>> {};
struct sum : seq<product, star<operation<sum_sign, product>>> {};
struct comparison : seq<sum, opt<operation<comparison_sign, sum>>> {};
struct negation : seq<star<token<not_sign>>, comparison> {};
struct conjunction : seq<negation, star<operation<and_sign, negation>>> {};
struct disjunction : seq<conjunction, star<operation<or_sign, conjunction>>> {};

struct whole : seq<gap, disjunction, sor<eof, missing_end>> {};

}  // namespace extkit::grammar::expression
