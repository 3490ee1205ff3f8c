#include "grammar/run.hpp"

#include <random>
#include <vector>

#include "support/catch.hpp"

namespace {

namespace pegtl = tao::pegtl;

/// How many bytes the rule takes, or -1 if it fails.
template <typename Rule>
long taken_by(const std::vector<char>& text) {
    pegtl::memory_input<> input(text.data(), text.size(), "");
    return pegtl::parse<Rule>(input) ? static_cast<long>(input.byte()) : -1;
}

/// The texts are a run of `usual` of every length, ended by any byte or by nothing, with no spare memory after them.
template <typename Quick, typename Plain>
void check_same_match(char usual) {
    std::mt19937 random(3);
    for (std::size_t length = 0; length < 20; ++length) {
        for (int ender = -1; ender < 256; ++ender) {
            std::vector<char> text(length + (ender < 0 ? 0 : 1 + random() % 10), usual);
            if (ender >= 0) text[length] = static_cast<char>(ender);
            REQUIRE(taken_by<Quick>(text) == taken_by<Plain>(text));
        }
    }
}

}  // namespace

TEST_CASE("the quick rules match what their plain forms do") {
    using namespace extkit::grammar;
    check_same_match<run<pegtl::identifier_other>, pegtl::star<pegtl::identifier_other>>('a');
    check_same_match<run_of<'\t'>, pegtl::star<pegtl::one<'\t'>>>('\t');
    check_same_match<run_without<'"', '\n'>, pegtl::star<pegtl::not_one<'"', '\n'>>>('#');
    check_same_match<run_without<'"', '\n'>, pegtl::star<pegtl::not_one<'"', '\n'>>>('\xA2');
    check_same_match<at_one<' ', ';'>, pegtl::at<pegtl::one<' ', ';'>>>(' ');
}
