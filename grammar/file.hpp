#pragma once

// The extender file language, as the GEM engine reads it.
//
// The engine pastes macros as text, so a block may open in one text and close in another. A text is therefore a flat
// run of tokens. Brackets are paired while the tokens are collected, which also keeps the grammar free of recursion.
// Every byte matches something: what the engine would refuse is a `mistake`, and reading goes on after it.

#include <tao/pegtl.hpp>

#include "grammar/run.hpp"

namespace extkit::grammar::file {

using namespace tao::pegtl;

// Blanks and comments. `=` is a blank, and a lone CR ends a line.
struct rest_of_line : run_without<'\n', '\r'> {};
struct at_gap : at_one<'\t', ' ', '\n', '\r', '=', ';'> {};
struct comment : seq<one<';'>, rest_of_line> {};
// This matches only blanks. The case is so common that testing for it first is faster.
struct indented_line : seq<one<'\n'>, run_of<'\t'>> {};
struct gap : star<at_gap, sor<indented_line, comment, any>> {};

// Words. `%` can only begin one, so a placeholder that nothing filled is a plain word.
struct name : seq<sor<identifier_first, one<'%'>>, run<identifier_other>> {};
struct word : name {};

// The engine treats the bytes from 0xC0 on as letters, which they are in Windows-1251.
struct high_letter : range<'\xC0', '\xFF'> {};
struct high_sign : range<'\x80', '\xBF'> {};
struct foreign_letters : seq<high_letter, star<sor<identifier_other, high_letter>>, not_at<high_sign>> {};

// Numbers. A number stops at the first byte that does not fit; a lone 0 takes no exponent.
struct sign : one<'+', '-'> {};
struct hexadecimal : seq<string<'0', 'x'>, plus<xdigit>> {};
struct lone_zero : seq<opt<sign>, one<'0'>, not_at<sor<digit, one<'.'>>>> {};
struct whole_part : seq<opt<sign>, plus<digit>> {};
struct exponent : seq<one<'e', 'E'>, opt<sign>, plus<digit>> {};
struct real_part : sor<seq<one<'.'>, star<digit>, opt<exponent>>, exponent> {};
struct number : sor<hexadecimal, lone_zero, seq<whole_part, opt<real_part>>> {};

// Strings. A backslash protects the next byte.
struct plain_text : run_without<'"', '\\', '\n', '\r'> {};
struct quoted : seq<one<'"'>, plain_text, star<one<'\\'>, any, plain_text>, one<'"'>> {};

// Blocks. A tag that holds a second `#` disables its block.
struct tag : seq<one<'#'>, star<sor<identifier_other, one<'#', '+', '-'>>>> {};
struct open_brace : seq<one<'{'>, opt<tag>> {};
struct close_brace : one<'}'> {};
struct open_angle : seq<one<'<'>, opt<tag>> {};
struct close_angle : one<'>'> {};

// Parenthesised forms. Only the named arguments of a call or an include need rules of their own, since their values
// are raw bytes up to the first `)`. The rest of every form is ordinary tokens.
struct open_list : one<'('> {};
struct close_list : one<')'> {};
struct arithmetic_operator : one<'+', '-', '*', '/'> {};
struct define_word : seq<at<TAO_PEGTL_ISTRING("define"), not_at<identifier_other>>, word> {};
struct include_word : seq<at<TAO_PEGTL_ISTRING("include"), not_at<identifier_other>>, word> {};
struct placeholder : seq<at<one<'%'>>, word> {};
struct value_follows : success {
};  // Its action fails if no `)` is left, which saves searching for one again and again.
struct argument : seq<name, one<'('>, value_follows, run_without<')'>, one<')'>> {};
// An extra `)` that is followed by further arguments and another `)`. The bound keeps the look-ahead linear.
struct later_argument : seq<identifier, one<'('>, run_without<')'>, one<')'>, gap> {};
struct early_end : seq<one<')'>, at<gap, later_argument, rep_opt<255, later_argument>, one<')'>>> {};
struct call : seq<sor<quoted, placeholder>, gap, star<sor<argument, placeholder, early_end>, gap>> {};
struct list : seq<open_list, gap, sor<call, define_word, seq<include_word, gap, opt<call>>, success>> {};

// Mistakes. A broken string stops at the next bracket, so that the blocks around it still pair up.
struct broken_string : seq<one<'"'>, star<not_one<'\n', '\r', '{', '}', '<', '>', '(', ')', ';'>>> {};
struct junk : seq<any, star<not_one<'\t', ' ', '\n', '\r', '=', '{', '}', '<', '>', '(', ')', ';', '"'>>> {};
struct mistake : sor<broken_string, junk> {};

// Only the second side of a merge conflict is read.
struct ours_marker : seq<rep<7, one<'<'>>, one<' '>> {};
struct our_side : until<rep<7, one<'='>>, not_at<ours_marker>, any> {};
struct conflict_start : seq<ours_marker, rest_of_line, opt<our_side>> {};
struct conflict_end : seq<rep<7, one<'>'>>, one<' '>, rest_of_line> {};

struct token : sor<open_brace, close_brace, word, quoted, number, list, close_list, arithmetic_operator, conflict_start,
                   conflict_end, open_angle, close_angle, foreign_letters, mistake> {};

struct byte_order_mark : string<'\xEF', '\xBB', '\xBF'> {};
struct text : seq<opt<byte_order_mark>, gap, star<token, gap>, eof> {};

}  // namespace extkit::grammar::file
