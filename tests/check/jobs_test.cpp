// Finding, renaming and comparing across a mod, through the public interface.

#include <algorithm>
#include <string>
#include <vector>

#include "extkit/check/dependencies.hpp"
#include "extkit/check/overrides.hpp"
#include "extkit/check/rename.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;

namespace {

constexpr std::string_view cart_mission = "mod/resource/map/single/hill/0.mi";
constexpr std::string_view cart_roster = "mod/resource/set/multiplayer/units/vehicles.set";

/// A game with a wagon, and a mod with a cart that a mission and a roster use.
class CartMod {
public:
    CartMod() {
        folder.write("game/resource/entity/wagon/wagon.def", "{actor (include \"/properties/axle.ext\")}");
        folder.write("game/resource/properties/axle.ext", "{mass 20} {hearingBias 1}");
        folder.write("game/resource/set/multiplayer/units/vehicles.set", "{\"wagon\" {cost 5}}");
        folder.write("mod/resource/entity/cart/cart.def", "{actor {Extension \"frame.mdl\"} (include \"load.inc\")}");
        folder.write("mod/resource/entity/cart/cart_x.def", "{game_entity {Extension \"frame.mdl\"}}");
        folder.write("mod/resource/entity/cart/load.inc", "{mass 3}");
        folder.write("mod/resource/entity/cart/frame.mdl",
                     R"({Skeleton {bone "basis"} {Volume "hull" {Polyhedron "hull.vol"}}})");
        folder.write("mod/resource/entity/cart/hull.vol", "EVLM");
        folder.write("mod/resource/interface/scene/unit_icon/cart_00.tga", "picture");
        folder.write(cart_roster, "{\"cart\" {button \"cars\"}} ; \xF2\xE5\xEB\xE5\xE3\xE0\r\n");
        folder.write(
            cart_mission,
            "{mission\n(define \"put\" {Entity \"%what\" 0x8002})\n{Entity \"cart\" 0x8001}\n(\"put\" what(cart))\n"
            "{Tags \"cart\" 0x8001}}");
    }

    [[nodiscard]] CheckSession session() const {
        return {Workspace(folder.path("mod"), {.bases = {folder.path("game")}}), {folder.path("mod")}};
    }

    /// The obstacles as `file:line: message`, or nothing after the rename has been written.
    [[nodiscard]] std::string rename(std::string_view kind, std::string_view before, std::string_view after) const {
        CheckSession checked = session();
        const Loaded<RenamePlan> plan = plan_rename(checked, kind, before, after);
        Transaction transaction;
        add_change(transaction, plan.value);
        std::string obstacles;
        for (const Finding& each : plan.ok() ? transaction.commit() : plan.findings)
            obstacles += std::string(name_of(each.location.file)) + ':' + std::to_string(each.location.line) + ": " +
                         each.message + '\n';
        return obstacles;
    }

    [[nodiscard]] std::string uses(std::string_view name, std::string_view kind) const {
        std::string text;
        for (const NamePlaces& places : session().find_name(name, kind)) {
            for (const auto& use : places.uses)
                text += std::string(name_of(use.location.file)) + ':' + std::to_string(use.location.line) +
                        (use.exact ? " " : "? ");
        }
        return text;
    }

    test::TempFolder folder;
};

template <typename Row>
std::string names_of_files(const std::vector<Row>& rows) {
    std::vector<std::string_view> names;
    names.reserve(rows.size());
    for (const Row& row : rows) names.push_back(name_of(row.file));
    std::ranges::sort(names);
    std::string text;
    for (const std::string_view name : names) text += std::string(name) + ' ';
    return text;
}

}  // namespace

TEST_CASE("uses are found through macros, and a tag of the same spelling is none", "[jobs]") {
    const CartMod mod;
    CHECK(mod.uses("CART", "entity") == "0.mi:3 0.mi:4 vehicles.set:1 ");
    CHECK(mod.uses("put", "macro") == "0.mi:4 ");
    CHECK(mod.uses("frame.mdl", "file") == "cart.def:1 cart_x.def:1 ");
    CHECK(mod.uses("axle.ext", "file") == "wagon.def:1 ");
    CHECK(mod.uses("sledge", "").empty());
}

TEST_CASE("a unit needs its includes, its model's files and what is named after it", "[jobs]") {
    const CartMod mod;
    mod.folder.write("mod/resource/entity/cart/load.inc", "(mod \"mp\" (include \"gone.inc\"))");
    CheckSession session = mod.session();
    const Loaded<Dependencies> found = find_dependencies(session, "res:/entity/cart/cart.def");
    CHECK(names_of_files(found.value.files) == "cart_00.tga cart_x.def frame.mdl hull.vol load.inc ");
    REQUIRE(found.value.missing.size() == 1);
    CHECK(found.value.missing.front().name == "gone.inc");
    CHECK_FALSE(find_dependencies(session, "res:/entity/none.def").ok());
}

TEST_CASE("a file is unused only if the engine would not load it by itself", "[jobs]") {
    const CartMod mod;
    mod.folder.write("mod/resource/entity/cart/old.vol", "EVLM!");
    mod.folder.write("mod/resource/entity/cart/a.inc", "(include \"b.inc\")");
    mod.folder.write("mod/resource/entity/cart/b.inc", "");
    mod.folder.write("mod/resource/properties/axle.ext", "");
    CheckSession session = mod.session();
    const UnusedFiles files = find_unused(session, mod.folder.path("mod"));
    CHECK(names_of_files(files.unused) == "a.inc b.inc old.vol ");
    CHECK(files.unused.back().bytes == 5);
    REQUIRE_FALSE(files.skipped.empty());
    CHECK(files.skipped.front().check.find(".mi (1)") != std::string::npos);
}

TEST_CASE("a rename takes the uses, the wreck and the icon along, and keeps all other bytes", "[jobs]") {
    const CartMod mod;
    REQUIRE(mod.rename("entity", "cart", "barrow").empty());
    CHECK(mod.folder.read(cart_roster) == "{\"barrow\" {button \"cars\"}} ; \xF2\xE5\xEB\xE5\xE3\xE0\r\n");
    CHECK(mod.folder.read(cart_mission)
              .ends_with("{Entity \"barrow\" 0x8001}\n(\"put\" what(barrow))\n{Tags \"cart\" 0x8001}}"));
    for (const char* file :
         {"entity/cart/barrow.def", "entity/cart/barrow_x.def", "interface/scene/unit_icon/barrow_00.tga"})
        CHECK(is_file(mod.folder.path(std::string("mod/resource/") + file)));
    CHECK_FALSE(is_file(mod.folder.path("mod/resource/entity/cart/cart.def")));
}

TEST_CASE("a rename changes the key of the text that is named after it", "[jobs]") {
    const CartMod mod;
    const std::string_view texts = "mod/localization/desc/entity.lng";
    mod.folder.write(texts, R"({tags {"cart" "A cart"}})");
    REQUIRE(mod.rename("entity", "cart", "barrow").empty());
    CHECK(mod.folder.read(texts) == R"({tags {"barrow" "A cart"}})");
}

TEST_CASE("an item is renamed by a tag, and a breed moves to the folder that its name has", "[jobs]") {
    const CartMod mod;
    mod.folder.write("mod/resource/set/stuff/pike.long", "{item}");
    mod.folder.write("mod/resource/set/breed/mp/guard.set", R"({breed {inventory {item "long pike"}}})");
    REQUIRE(mod.rename("item", "pike", "spear").empty());
    REQUIRE(mod.rename("breed", "mp/guard", "sp/guard").empty());
    CHECK(mod.folder.read("mod/resource/set/stuff/spear.long") == "{item}");
    CHECK(mod.folder.read("mod/resource/set/breed/sp/guard.set") == R"({breed {inventory {item "long spear"}}})");
}

TEST_CASE("the cards of an army keep belonging to it", "[jobs]") {
    const CartMod mod;
    mod.folder.write("mod/resource/set/multiplayer/armies/hun.set", "{army {id 7}}");
    mod.folder.write(cart_roster, R"({"cart" {button "cars"} {tags "hun early"}})");
    REQUIRE(mod.rename("army", "hun", "hungary").empty());
    CHECK(mod.folder.read(cart_roster) == R"({"cart" {button "cars"} {tags "hungary early"}})");
}

TEST_CASE("macros, files and the names of a scene are renamed too", "[jobs]") {
    const CartMod mod;
    REQUIRE(mod.rename("macro", "put", "place").empty());
    CHECK(mod.uses("place", "macro") == "0.mi:4 ");
    REQUIRE(mod.rename("file", "load.inc", "cargo.inc").empty());
    CHECK(mod.uses("cargo.inc", "file") == "cart.def:1 ");

    mod.folder.write(cart_mission,
                     R"({mission {Helpers {vars {"laps"}} {triggers {"go" {actions {"set_i" {var "laps$"}}}}}}})");
    REQUIRE(mod.rename("variable", "laps", "rounds").empty());
    CHECK(mod.folder.read(cart_mission) ==
          R"({mission {Helpers {vars {"rounds"}} {triggers {"go" {actions {"set_i" {var "rounds$"}}}}}}})");
}

TEST_CASE("a rename that cannot be whole is refused, with its place", "[jobs]") {
    const CartMod mod;
    CHECK(mod.rename("entity", "cart", "Wagon") == "wagon.def:1: there is already an entity `Wagon`\n");
    CHECK(mod.rename("entity", "cart", "a\"b").ends_with("a name cannot have `\"`\n"));
    CHECK(mod.rename("entity", "cart", "../../../away").find("cannot") != std::string::npos);
    CHECK(mod.rename("entity", "sledge", "barrow").ends_with("nothing declares an entity `sledge`\n"));

    SECTION("a use that is pasted together") {
        mod.folder.write(cart_mission, "{mission (define \"put\" {Entity \"ca%end\" 0x8002})\n(\"put\" end(rt))}");
        CHECK(mod.rename("entity", "cart", "barrow").find("`cart` is pasted together") != std::string::npos);
    }
    SECTION("a file that declares a name") {
        CHECK(mod.rename("file", "cart.def", "barrow.def").ends_with("the name of this file is that of an entity\n"));
    }
    SECTION("a tag that an item declares inside") {
        mod.folder.write("mod/resource/set/stuff/pike", "{item}");
        mod.folder.write("mod/resource/set/stuff/halberd", "{item {tag \"pike\"}}");
        CHECK(mod.rename("item", ".pike", "spear").ends_with("an item is renamed by one of its tags\n"));
        CHECK(mod.rename("item", "pike", "spear").starts_with("halberd:0: this item has the tag `pike`"));
    }
    SECTION("a use in a base") {
        mod.folder.write("game/resource/map/single/ford/0.mi", "{mission\n{Entity \"cart\" 0x8001}}");
        CHECK(mod.rename("entity", "cart", "barrow") == "0.mi:2: a base uses `cart`\n");
    }
    SECTION("an argument that is a tag too") {
        mod.folder.write(cart_mission,
                         "{mission (define \"put\" {Entity \"%e\" 0x8002} {Tags \"%e\" 0x8002})\n(\"put\" e(cart))}");
        CHECK(mod.rename("entity", "cart", "barrow").find("would become `barrow` too") != std::string::npos);
    }
    CHECK(is_file(mod.folder.path("mod/resource/entity/cart/cart.def")));
    CHECK(mod.folder.read(cart_roster).starts_with("{\"cart\""));
}

TEST_CASE("an override is listed with the names that it loses and the patch that it undoes", "[jobs]") {
    const CartMod mod;
    mod.folder.write("old/resource/properties/axle.ext", "{mass 15} {hearingBias 1}");
    mod.folder.write("mod/resource/properties/axle.ext", "{mass 15} {hearingBias 4}");
    mod.folder.write("mod/resource/entity/wagon/wagon.def", mod.folder.read("game/resource/entity/wagon/wagon.def"));
    CheckSession session = mod.session();
    std::string text;
    const Loaded<Overrides> found = find_overrides(session, mod.folder.path("mod"), mod.folder.path("old"));
    for (const Override& row : found.value.overrides) {
        text += std::string(name_of(row.path)) + (row.identical ? " same" : "");
        for (const LostName& lost : row.lost) text += " loses " + lost.kind + ' ' + lost.name;
        for (const UndoneChange& each : row.undone)
            text += " undoes " + each.path + ' ' + each.old_value + '>' + each.new_value;
        text += '\n';
    }
    CHECK(text == "wagon.def same\naxle.ext undoes mass 15>20\nvehicles.set loses card wagon\n");
}
