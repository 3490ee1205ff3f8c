// Binds the grammar to a `TokenCollector`. No rule with an action is backtracked over once it has matched.

#include "grammar/file.hpp"
#include "syntax/syntax_tree.hpp"
#include "syntax/token_collector.hpp"

namespace extkit {
namespace {

namespace pegtl = tao::pegtl;
namespace rules = grammar::file;
using Kind = Token::Kind;
using Input = pegtl::memory_input<pegtl::tracking_mode::lazy, pegtl::eol::lf_crlf, const char*>;

template <Kind kind>
struct Add {
    template <typename Match>
    static void apply(const Match& match, TokenCollector& tokens) {
        tokens.add(kind, match.begin(), match.end());
    }
};

template <auto function, auto... leading>
struct Call {
    template <typename Match>
    static auto apply(const Match& match, TokenCollector& tokens) {
        return (tokens.*function)(leading..., match.begin(), match.end());
    }
};

// clang-format off
template <typename Rule> struct Collect : pegtl::nothing<Rule> {};
template <> struct Collect<rules::word> : Add<Kind::word> {};
template <> struct Collect<rules::hexadecimal> : Add<Kind::integer> {};
template <> struct Collect<rules::lone_zero> : Add<Kind::integer> {};
template <> struct Collect<rules::whole_part> : Add<Kind::integer> {};
template <> struct Collect<rules::quoted> : Add<Kind::string> {};
template <> struct Collect<rules::arithmetic_operator> : Add<Kind::operator_sign> {};
template <> struct Collect<rules::open_brace> : Call<&TokenCollector::open_block, Brackets::braces> {};
template <> struct Collect<rules::close_brace> : Call<&TokenCollector::close_block, Brackets::braces> {};
template <> struct Collect<rules::open_angle> : Call<&TokenCollector::open_block, Brackets::angles> {};
template <> struct Collect<rules::close_angle> : Call<&TokenCollector::close_block, Brackets::angles> {};
template <> struct Collect<rules::open_list> : Call<&TokenCollector::open_list> {};
template <> struct Collect<rules::close_list> : Call<&TokenCollector::close_list> {};
template <> struct Collect<rules::argument> : Call<&TokenCollector::argument> {};
template <> struct Collect<rules::early_end> : Call<&TokenCollector::early_end> {};
template <> struct Collect<rules::foreign_letters> : Call<&TokenCollector::foreign_letters> {};
template <> struct Collect<rules::broken_string> : Call<&TokenCollector::add_flaw> {};
template <> struct Collect<rules::junk> : Call<&TokenCollector::junk> {};
template <> struct Collect<rules::conflict_start> : Call<&TokenCollector::conflict_start> {};
template <> struct Collect<rules::conflict_end> : Call<&TokenCollector::conflict_end> {};
// clang-format on

template <>
struct Collect<rules::real_part> {
    template <typename Match>
    static void apply(const Match& match, TokenCollector& tokens) {
        tokens.extend(Kind::real, match.end());
    }
};

template <>
struct Collect<rules::define_word> {
    static void apply0(TokenCollector& tokens) { tokens.begin_define(); }
};

template <>
struct Collect<rules::value_follows> {
    template <typename Match>
    static bool apply(const Match& match, TokenCollector& tokens) {
        return tokens.has_list_end_after(match.begin());
    }
};

template <typename Rule>
struct CollectComments : pegtl::nothing<Rule> {};

template <>
struct CollectComments<rules::comment> {
    template <typename Match>
    static void apply(const Match& match, std::vector<std::string_view>& comments) {
        comments.push_back(match.string_view());
    }
};

}  // namespace

// As one function, the rules keep their place in the text in a register.
#if __has_cpp_attribute(gnu::flatten)
[[gnu::flatten]]
#endif
void parse_into(SyntaxTree& tree, std::string_view text, Brackets brackets) {
    constexpr std::size_t usual_bytes_per_token = 5;
    tree.text = text;
    for (bool seeks_early_ends = true;; seeks_early_ends = false) {
        tree.brackets = brackets;
        tree.flaws.clear();
        tree.tokens.clear();
        tree.tokens.reserve(text.size() / usual_bytes_per_token + 8);

        TokenCollector tokens(tree, seeks_early_ends);
        Input input(text.data(), text.size(), "");
        pegtl::parse<rules::text, Collect>(input, tokens);
        if (!tokens.misjudged_early_end()) return tokens.finish();
    }
}

SyntaxTree parse(std::string_view text, Brackets brackets) {
    SyntaxTree tree;
    parse_into(tree, text, brackets);
    return tree;
}

std::vector<std::string_view> comments_in(std::string_view gap) {
    std::vector<std::string_view> comments;
    Input input(gap.data(), gap.size(), "");
    pegtl::parse<pegtl::seq<pegtl::opt<rules::byte_order_mark>, rules::gap>, CollectComments>(input, comments);
    return comments;
}

}  // namespace extkit
