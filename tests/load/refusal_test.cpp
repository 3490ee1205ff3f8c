#include "extkit/document/workspace.hpp"
#include "extkit/load/machine.hpp"
#include "extkit/load/playbook.hpp"
#include "support/catch.hpp"

using namespace extkit;

TEST_CASE("a model that cannot run does not load, even if only a warning reports the cause") {
    const Document chart = read_text("{Machine \"m\" {State \"a\" {On \"e\" {To \"b\"}}} {\xFFState \"b\"}}");
    REQUIRE(chart.ok());
    const auto machines = load_machines(chart);
    CHECK_FALSE(machines.ok());
    CHECK(machines.findings.back().message == "there is no state `b`");

    const Document playbook = read_text("{Interaction \"i\" {\xFFPosture \"a\"} {Use \"c\"}}");
    REQUIRE(playbook.ok());
    CHECK_FALSE(load_playbook(playbook).ok());
}
