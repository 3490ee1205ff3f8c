#pragma once

// Paths that pick blocks out of a document, such as `**/chassis[foot]/run|crawl/*` or `strafe/forth#2`.

#include <tao/pegtl.hpp>

namespace extkit::grammar::query {

using namespace tao::pegtl;

// Like `must`, but the failure is left to an action, so that nothing is thrown.
template <typename Rule>
struct missing : success {};
template <typename Rule>
struct need : sor<Rule, missing<Rule>> {};

// In a bare name `*` stands for any text. In quotes it does not, and a backslash protects the next byte.
struct quoted_text : star<sor<seq<one<'\\'>, any>, not_one<'"'>>> {};
struct closing_quote : one<'"'> {};
struct quoted : seq<one<'"'>, quoted_text, need<closing_quote>> {};
struct bare_key : plus<not_one<'/', '[', ']', '#', '|', '"', '{', '}'>> {};
struct bare_value : plus<not_one<'[', ']', '|', '"'>> {};

// The key of a block, or several to choose from.
struct key : sor<quoted, bare_key> {};
struct keys : seq<key, star<one<'|'>, need<key>>> {};

// The first filter tests the first value, the second the second, and so on.
struct value : sor<quoted, bare_value> {};
struct open_filter : one<'['> {};
struct close_filter : one<']'> {};
struct filter : seq<open_filter, list<need<value>, one<'|'>>, need<close_filter>> {};

// Selects the n-th matching block of a parent, counted from 1.
struct ordinal : seq<range<'1', '9'>, rep_max<8, digit>> {};
struct position : seq<one<'#'>, need<ordinal>> {};

struct any_depth : seq<two<'*'>, at<sor<one<'/'>, eof>>> {};
struct block_step : seq<keys, star<filter>, opt<position>> {};
struct step : sor<any_depth, block_step> {};

struct end_of_path : eof {};
struct path : seq<list<need<step>, one<'/'>>, need<end_of_path>> {};

}  // namespace extkit::grammar::query
