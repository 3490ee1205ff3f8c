#include "extkit/load/speeds.hpp"

#include <string>

#include "support/catch.hpp"
#include "support/findings.hpp"

using namespace extkit;

TEST_CASE("units that share a mistake give one finding, traced through the first of them", "[speeds]") {
    test::Files files = {{"legs.inc", R"({Chassis "foot" {Run {Walk 5 2 400} {Fast lots 1 1}}})"},
                         {"notes.ext", "{unclosed"}};
    for (int i = 10; i < 40; ++i) files["u" + std::to_string(i) + ".def"] = R"({actor (include "legs.inc")})";
    const auto table = load_speeds(test::layered({files}), "res:/", {.threads = 4});
    CHECK(table.value.units().size() == 30);
    REQUIRE(test::brief(table.findings) == "wrong-type@1");
    CHECK(table.findings[0].notes.at(0).location.file == "u10.def");
}

TEST_CASE("the speeds of a path that is not there are an error", "[speeds]") {
    const auto table = load_speeds(test::layered({{{"a.def", ""}}}), "res:/none");
    CHECK(test::brief(table.findings) == "unreadable-file@0");
    CHECK(table.value.units().empty());
}
