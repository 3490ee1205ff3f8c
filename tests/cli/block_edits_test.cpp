#include "cli/run_extkit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

TEST_CASE("set inserts, replaces and removes blocks", "[blocks]") {
    using namespace extkit::test;
    const TempFolder folder = {{"a.ext", "{a\r\n\t{b 1}\r\n}\r\n"}};
    const std::string file = folder.path("a.ext");
    CHECK(says(run_extkit({"set", file, "a/b", "--remove", "--diff"}).out, "-\t{b 1}"));
    CHECK(folder.relative(run_extkit({"set", file, "a", "--insert", "{c 2}"}).out) == "a  text inserted  a.ext:1\n");
    CHECK(run_extkit({"set", file, "a/b", "--insert", "{first}", "--before"}).status == 0);
    CHECK(run_extkit({"set", file, "a/c", "--insert", "{d}", "--remove"}).status == 0);
    CHECK(run_extkit({"set", file, "--insert", "{last}"}).status == 0);
    CHECK(says(run_extkit({"set", file, "a/b", "--remove", "--format", "json"}).out, "\"{b 1}\""));
    const std::string result = "{a\r\n\t{first}\r\n\t{d}\r\n}\r\n{last}\r\n";
    CHECK(folder.read("a.ext") == result);

    CHECK(run_extkit({"set", file, "--remove"}).status == 2);
    CHECK(run_extkit({"set", file, "a", "1", "--remove"}).status == 2);
    CHECK(run_extkit({"set", file, "a", "--remove", "--after"}).status == 2);
    CHECK(run_extkit({"set", file, "a/b", "--remove"}).status == 1);
    CHECK(run_extkit({"set", file, "a", "--insert", "{open"}).status == 1);
    CHECK(
        says(run_extkit({"set", file, "--insert", R"({Machine "m" {Initial "x"} {State "a"}})"}).err, "unknown-state"));
    CHECK(folder.read("a.ext") == result);
}

TEST_CASE("set edits a block once, however many files of a folder have it", "[blocks]") {
    using namespace extkit::test;
    const TempFolder folder = {
        {"a.ext", "(include \"z.inc\")\n{gun}\n"}, {"b.ext", "(include \"z.inc\")\n"}, {"z.inc", "{gun}\n"}};
    CHECK(run_extkit({"set", folder.path("a.ext"), folder.path("b.ext"), "gun", "--remove"}).status == 1);
    CHECK(run_extkit({"set", folder.path(), "gun", "--insert", "{x}"}).status == 0);
    CHECK(folder.read("a.ext") == "(include \"z.inc\")\n{gun {x}}\n");
    CHECK(folder.read("z.inc") == "{gun {x}}\n");
    CHECK(says(run_extkit({"set", folder.path(), "cannon", "--remove"}).err, "no-match"));
}
