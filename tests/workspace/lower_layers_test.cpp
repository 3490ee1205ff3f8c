// A stack of the lower layers shares what it can with the whole stack.

#include <string>

#include "expand/tree.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/temp_folder.hpp"
#include "workspace/store.hpp"

using namespace extkit;

namespace {

std::string listing_of(const detail::Store& store) {
    std::string text;
    for (const File* file : store.layers().files_below(store.layers().root()))
        text += file->path + "=" + store.read(*file).bytes + " ";
    return text;
}

}  // namespace

TEST_CASE("the lower layers share the folders that higher ones leave alone, and outlive the whole stack") {
    std::shared_ptr<detail::Store> lower;
    {
        const Workspace workspace =
            test::layered({{{"entity/a/a.def", "1"}, {"entity/b/b.def", "2"}, {"entity/c/d/d.def", "3"}},
                           {{"entity/b/b.def", "4"}, {"entity/e/e.def", "5"}}});
        const detail::Store& whole = detail::Access::store(workspace);
        lower = whole.lowest(1);
        CHECK(lower->find("res:/entity/a/a.def") == whole.find("res:/entity/a/a.def"));
        CHECK(listing_of(whole) == "entity/a/a.def=1 entity/b/b.def=4 entity/c/d/d.def=3 entity/e/e.def=5 ");
    }
    CHECK(listing_of(*lower) == "entity/a/a.def=1 entity/b/b.def=2 entity/c/d/d.def=3 ");
}

TEST_CASE("the lower layers keep what a higher one deletes") {
    const test::TempFolder folder(
        {{"game/resource/set/a/one.set", "1"},
         {"game/resource/set/a/two.set", "2"},
         {"game/resource/set/b/three.set", "3"},
         {"mod/mod.info", R"({mod {delete "resource/set/a/one.set"} {delete "resource/set/b"}})"},
         {"mod/resource/other.set", "4"}});
    const Workspace workspace(folder.path("mod"), {.bases = {folder.path("game")}});
    const detail::Store& whole = detail::Access::store(workspace);
    CHECK(listing_of(*whole.lowest(1)) == "set/a/one.set=1 set/a/two.set=2 set/b/three.set=3 ");
    CHECK(listing_of(whole) == "other.set=4 set/a/two.set=2 ");
}
