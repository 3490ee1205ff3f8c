#include "schema/path_pattern.hpp"

#include "support/catch.hpp"

using extkit::PathPattern;

TEST_CASE("a path pattern matches whole paths") {
    const PathPattern missions("/Map/**/*.mi");
    for (const char* path : {"map/a.mi", "map/multi/ford/a.b.mi"}) CHECK(missions.matches(path));
    for (const char* path : {"maps/a.mi", "set/map/a.mi", "map/a.mi/readme", "map/a.mix"})
        CHECK_FALSE(missions.matches(path));
    CHECK(PathPattern("/map/**/map").matches("map/map"));
    CHECK_FALSE(PathPattern("/map/**/map").matches("map/a/roadmap"));
    CHECK_FALSE(PathPattern("/set/*.set").matches("set/a/b.set"));
    CHECK(missions.fixed_folder() == "map");
}

TEST_CASE("a path pattern gives the name that a file declares, and the file of a name") {
    CHECK(PathPattern("/entity/**/%.def").name_in("entity/tank/t34/t34.def") == "t34");
    CHECK(PathPattern("/set/breed/%.set").name_in("set/breed/mp/scout.set") == "mp/scout");
    CHECK_FALSE(PathPattern("/set/breed/%.set").name_in("set/breed/.set"));
    CHECK(PathPattern("/icons/flag_%_00.tga").with("red") == "/icons/flag_red_00.tga");
    CHECK(PathPattern("%.ply").with("../hull") == "../hull.ply");
}
