#include "extkit/load/extensions.hpp"

#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/findings.hpp"

using namespace extkit;

TEST_CASE("an extension is found beside the root, beside its template, or from the top", "[extensions]") {
    const Workspace workspace = test::layered({{
        {"entity/a.def", R"({actor (include "/lib/t.inc") {extension "Own.ext"} {extension "none.ext"}})"},
        {"entity/own.ext", ""},
        {"lib/t.inc", R"({extension "graph.ext"} {extension "/top.ext"})"},
        {"lib/graph.ext", ""},
        {"top.ext", ""},
        {"properties/graph.ext", ""},
    }});
    CHECK(find_extensions(workspace, workspace.read("res:/entity/a.def")) ==
          std::vector<std::string>{"res:/lib/graph.ext", "res:/top.ext", "res:/entity/own.ext"});
    CHECK(find_extensions(workspace, workspace.read_text(R"({extension "graph.ext"})")) ==
          std::vector<std::string>{"res:/properties/graph.ext"});
}
