#include "extkit/check/session.hpp"

#include <string>
#include <vector>

#include "extkit/check/rule_context.hpp"
#include "extkit/document/folders.hpp"
#include "extkit/report/check.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;
using test::brief;
using Paths = std::vector<std::string>;

TEST_CASE("a session knows who includes a file, before its first run too", "[session]") {
    CheckSession session(test::layered({{{"a.def", R"({game_entity (include "mid.inc")})"},
                                         {"b.def", "{game_entity}"},
                                         {"mid.inc", R"((include "leaf.inc"))"},
                                         {"leaf.inc", "{mass 1}"}}}),
                         {"res:/"});
    CHECK(session.includers("res:/leaf.inc") == Paths{"res:/mid.inc"});
    CHECK(session.roots("res:/leaf.inc") == Paths{"res:/a.def"});
    CHECK(session.roots("res:/b.def") == Paths{"res:/b.def"});
    CHECK(session.includers("res:/none.inc").empty());
    CHECK(session.roots("res:/none.inc").empty());

    session.set_text("res:/b.def", R"({game_entity (include "leaf.inc")})");
    CHECK(session.includers("res:/leaf.inc") == Paths{"res:/b.def", "res:/mid.inc"});
    CHECK(session.roots("res:/leaf.inc") == Paths{"res:/a.def", "res:/b.def"});
    session.reload("res:/b.def");
    CHECK(session.roots("res:/leaf.inc") == Paths{"res:/a.def"});
    CHECK(session.watched_paths().empty());
}

TEST_CASE("a session follows its paths, and a file that was never saved", "[session]") {
    const test::TempFolder folder = {{"a.def", "{game_entity}"}};
    CheckSession session(Workspace(folder.path()), {folder.path("a.def")});
    CHECK(session.run().findings.empty());
    session.set_paths({folder.path("new.def")});
    CHECK(brief(session.run().findings) == "unreadable-file@0");
    session.set_text(folder.path("new.def"), "{game_entity {mass 72,5}}");
    CHECK(brief(session.run().findings) == "decimal-comma@1");
}

TEST_CASE("a mod is watched as a whole, and a plain folder only where it is checked", "[session]") {
    const test::TempFolder folder = {{"mod/resource/a.def", ""}, {"plain/a.def", ""}};
    const auto watched = [&](const char* name) {
        return CheckSession(Workspace(folder.path(name)), {folder.path(name)}).watched_paths();
    };
    CHECK(watched("mod/resource/a.def") == Paths{folder.path("mod/resource"), folder.path("mod/mod.info")});
    CHECK(watched("plain/a.def") == Paths{folder.path("plain/a.def")});

    CHECK(find_root(folder.path("mod")) == folder.path("mod/resource"));
    CHECK(find_mod_folder(folder.path("mod/resource/a.def")) == folder.path("mod"));
    CHECK(find_mod_folder(folder.path("plain")).empty());
    CHECK(find_mods_below(folder.path()) == Paths{folder.path("mod")});
    CHECK(find_mods_below(folder.path("mod")).empty());
}

TEST_CASE("planning fixes changes neither the files nor the session", "[session]") {
    const std::string saved = "{game_entity {mass 72,5}}";
    const test::TempFolder folder = {{"a.def", saved}};
    const std::string path = folder.path("a.def");
    CheckSession session(Workspace(folder.path()), {folder.path()});
    REQUIRE(brief(session.run().findings) == "decimal-comma@1");

    SECTION("of a saved file") {
        const FixPlan plan = session.plan_fixes();
        REQUIRE(plan.files().size() == 1);
        CHECK(plan.files()[0].before == saved);
        CHECK(plan.files()[0].after == "{game_entity {mass 72.5}}");
        CHECK(plan.fix_count(path) == 1);
        CHECK(plan.result().findings.empty());
        CHECK(brief(session.run().findings) == "decimal-comma@1");
        CHECK(folder.read("a.def") == saved);
    }
    SECTION("of an unsaved text, which is not written over the file") {
        session.set_text(path, "{game_entity\n{mass 0,5}}");
        const FixPlan plan = session.plan_fixes();
        REQUIRE(plan.files().size() == 1);
        CHECK(brief(session.run().findings) == "decimal-comma@2");
        CHECK(write_change(plan.files()[0]).has_value());
        CHECK(folder.read("a.def") == saved);
    }
    SECTION("of a file that was saved after it was checked, and needs no fix") {
        folder.write("a.def", "{game_entity {mass 1250000}}");
        CHECK(session.plan_fixes().files().empty());
    }
    SECTION("of a file that was saved after it was checked, and needs another fix") {
        folder.write("a.def", "{game_entity\n\t{mass 0,25}\n}");
        const FixPlan plan = session.plan_fixes();
        REQUIRE(plan.files().size() == 1);
        CHECK(plan.files()[0].after == "{game_entity\n\t{mass 0.25}\n}");
    }
}

TEST_CASE("a mod gets no finding for what a context rule finds without it too", "[session]") {
    static constexpr Rule heavy{.name = "heavy", .help = "make it lighter"};
    CheckOptions options;
    options.context_rules.emplace_back([](const RuleContext& context) {
        const Node mass = context.reader().document().root()["game_entity"]["mass"];
        if (mass && (context.path() == "old.def" || context.workspace().contains("res:/marker.inc")))
            context.reader().report(heavy, mass, "too heavy");
    });
    const std::string unit = R"({game_entity (include "shared.inc") {mass 1}})";
    const CheckResult result = test::check_top(
        {{{"old.def", unit}, {"new.def", unit}, {"shared.inc", ""}}, {{"shared.inc", " "}, {"marker.inc", ""}}},
        options);
    REQUIRE(result.findings.size() == 1);
    CHECK(result.findings[0].location.file == "new.def");
}

TEST_CASE("merged results are sorted, and have a shared finding once", "[session]") {
    const std::string text = "{game_entity {mass 72,5}}";
    const CheckResult all =
        merge_results({test::check_top({{{"b.def", text}}}), test::check_top({{{"a.def", text}, {"b.def", text}}})});
    CHECK(all.files == 3);
    REQUIRE(all.findings.size() == 2);
    CHECK(all.findings[0].location.file == "a.def");
}

TEST_CASE("a level is set only from a known word", "[session]") {
    CheckOptions options;
    CHECK_FALSE(set_level(options, "unknown-key", "loud"));
    CHECK(options.levels.empty());
    CHECK(set_level(options, "unknown-key", "Error"));
    CHECK(options.levels.at("unknown-key") == Severity::error);
    CHECK(nearest_rule("unknown-kye") == "unknown-key");
}

TEST_CASE("the texts beside a mod's resource folder are watched, and an edit is reported as in a fresh check",
          "[session]") {
    const test::TempFolder folder = {{"mod/mod.info", R"({mod {Name "a"}})"},
                                     {"mod/resource/entity/a.def", "{actor}"},
                                     {"mod/localization/a.lng", R"({tags {"a" "one"}})"}};
    const std::string typed = folder.path("mod") + "/../mod";
    CheckSession session(Workspace(typed), {typed});
    static_cast<void>(session.run());
    for (const std::string name : {"mod/localization/a.lng", "mod/mod.info"}) {
        const std::string path = folder.path(name);
        CHECK(std::ranges::any_of(session.watched_paths(),
                                  [&](const std::string& each) { return is_within(path, each); }));
        folder.write(name, "{tags");
        session.reload(path);
        const CheckResult fresh = CheckSession(Workspace(typed), {typed}).run();
        REQUIRE_FALSE(fresh.findings.empty());
        CHECK(to_json(session.run()) == to_json(fresh));
    }
}
