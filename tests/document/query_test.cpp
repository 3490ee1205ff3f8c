#include "extkit/document/query.hpp"

#include <tao/pegtl/contrib/analyze.hpp>

#include "extkit/document/workspace.hpp"
#include "grammar/query.hpp"
#include "support/catch.hpp"

using namespace extkit;
using Paths = std::vector<std::string>;

namespace {

const Document& unit() {
    static const Document document = read_text(R"(
        {Chassis "foot"
            {Run {Walk 5 2 400} {Fast 10 7 800} {## Bow 1 1 1}}
            {Crawl {Slow 2 4 90}}
            {Strafe {Forth 3} {Left 4} {Forth 8}}}
        {Chassis "wheel" {Run}}
        {brain {const "bomb/near" 7} {const "bomb/far" 9} {const "bomb/far" 11} {"a/b" 1} {{keyless}} {"x\"*" "[y]" {z}}}
        {Skin "шаг"})");
    return document;
}

Paths paths(std::string_view query) {
    Paths found;
    for (const QueryMatch& match : Query(query).find(unit().root())) found.push_back(match.path);
    return found;
}

std::string miss(std::string_view query) {
    CHECK(paths(query).empty());
    return Query(query).explain_miss(unit().root());
}

}  // namespace

TEST_CASE("the query grammar cannot loop") {
    CHECK(tao::pegtl::analyze<grammar::query::path>() == 0);
}

TEST_CASE("queries pick blocks by key, value and position") {
    CHECK(paths("CHASSIS[Foot]/run/walk") == Paths{"chassis[foot]/run/walk"});
    CHECK(paths("chassis/run") == Paths{"chassis[foot]/run", "chassis[wheel]/run"});
    CHECK(paths("*/run|crawl/*") ==
          Paths{"chassis[foot]/run/walk", "chassis[foot]/run/fast", "chassis[foot]/crawl/slow"});
    CHECK(paths("**/f*t*") ==
          Paths{"chassis[foot]/run/fast", "chassis[foot]/strafe/forth#1", "chassis[foot]/strafe/forth#2"});
    CHECK(paths("**/strafe/*#2") == Paths{"chassis[foot]/strafe/left"});
    CHECK(paths("brain/const[bomb/*][7|11]") == Paths{"brain/const[bomb/near]", "brain/const[bomb/far]#2"});
    CHECK(paths("**/**/skin[шаг]") == Paths{"skin"});
    CHECK(paths("chassis[wheel]/**") == Paths{"chassis[wheel]", "chassis[wheel]/run"});
    CHECK(paths("**/bow").empty());
}

TEST_CASE("the path of a match finds that block alone") {
    const std::vector<QueryMatch> all = Query("**").find(unit().root());
    CHECK(all.size() == 22);
    for (const QueryMatch& match : all) {
        INFO(match.path);
        const std::vector<QueryMatch> again = Query(match.path).find(unit().root());
        REQUIRE(again.size() == 1);
        CHECK(again[0].block == match.block);
    }
}

TEST_CASE("a wrong query says what it lacks") {
    CHECK(Query("").error() == "expected a key, `*` or `**` at the end");
    CHECK(Query("шаг//b").error() == "expected a key, `*` or `**` at character 5, found `/`");
    CHECK(Query("a[b").error() == "expected `]` at the end");
    CHECK(Query("a[]").error() == "expected a value at character 3, found `]`");
    CHECK(Query("a#0").error() == "expected a number from 1 at character 3, found `0`");
    CHECK(Query("a[b]c").error() == "expected `/` at character 5, found `c`");
    CHECK(Query("\"a").error() == "expected a closing `\"` at the end");
    CHECK(paths("chassis[").empty());
}

TEST_CASE("a query that finds nothing says where it fails") {
    CHECK(miss("run/walk") == "it is not at the top level; `**/run/walk` finds 1 block");
    CHECK(miss("chassis/run/wlak") == "`chassis/run` has no `wlak`; did you mean `walk`?");
    CHECK(miss("chassis/run/nothing") == "`chassis/run` has no `nothing`, only fast and walk");
    CHECK(miss("chassis[helicopter]") ==
          "the top level has no `chassis[helicopter]`, only chassis[foot] and chassis[wheel]");
}
