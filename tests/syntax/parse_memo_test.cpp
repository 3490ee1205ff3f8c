#include "syntax/parse_memo.hpp"

#include <algorithm>
#include <string>

#include "support/catch.hpp"

using namespace extkit;

TEST_CASE("a remembered text gives the tokens that parsing gives, whichever brackets are asked for") {
    const auto same_token = [](const Token& a, const Token& b) {
        return a.offset == b.offset && a.length == b.length && a.partner == b.partner && a.kind == b.kind;
    };
    ParseMemo memo;
    SyntaxTree tree;
    std::string hits;
    for (const Brackets brackets : {Brackets::undecided, Brackets::angles, Brackets::either}) {
        for (int visit = 0; visit < 4; ++visit) {
            const std::string text = R"({Chassis "foot" {Run {Walk 5,25 1.8 400} <Fast 9 6 500>}} ("gait" name(a) )";
            const SyntaxTree expected = parse(text, brackets);
            hits += memo.parse_into(tree, text, brackets) ? 'y' : 'n';
            CHECK(tree.text.data() == text.data());
            CHECK(tree.brackets == expected.brackets);
            CHECK(tree.flaws == expected.flaws);
            CHECK(std::ranges::equal(tree.tokens, expected.tokens, same_token));
        }
        hits += ' ';
    }
    // A text is kept on its second visit, and is parsed again when it comes with other brackets.
    CHECK(hits == "nnyy nyyy nyyy ");
}
