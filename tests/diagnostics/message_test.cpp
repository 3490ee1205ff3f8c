#include "diagnostics/message.hpp"

#include "support/catch.hpp"

using extkit::Message;

TEST_CASE("a message is formatted from its pattern and typed arguments") {
    CHECK(Message("{{{}}} has {} of {} at {:.1f}", "a", -2, 3U, 0.25F).text() == "{a} has -2 of 3 at 0.2");
    CHECK(Message("no {fields}").text() == "no {fields}");
}

TEST_CASE("a user's text in backticks becomes UTF-8, is cut short, and is never a pattern") {
    CHECK(Message("`{}` and {}", "\xF2\xE0\xED\xEA {}", "more").text() == "`танк {}` and more");
    CHECK(Message("`{}`", std::string(200, 'a')).text() == "`" + std::string(160, 'a') + "...`");
}

TEST_CASE("messages are compared without being formatted") {
    CHECK(Message("{} {}", "a", "bc") == Message("{} {}", std::string("a"), "bc"));
    CHECK_FALSE(Message("{}{}", "a", "bc") == Message("{}{}", "ab", "c"));
}
