#include <cstddef>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "cli/run_extkit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using extkit::test::run_extkit;
using extkit::test::says;
using extkit::test::TempFolder;

namespace {

/// `rule:severity:effect` for each finding in the folder's `mod`.
std::string verdicts(const TempFolder& folder, std::vector<std::string> options = {}, const std::string& path = "mod") {
    options.insert(options.begin(), {"check", folder.path(path), "--format", "json", "--rule", "unloadable-mod=off"});
    const auto report = nlohmann::json::parse(run_extkit(options).out);
    std::string text;
    for (const auto& finding : report.at("findings")) {
        text += text.empty() ? "" : " ";
        text += finding.at("rule").get<std::string>() + ":" + finding.at("severity").get<std::string>() + ":" +
                finding.at("effect").get<std::string>();
    }
    return text;
}

std::size_t occurrences(const std::string& text, const std::string& part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

}  // namespace

TEST_CASE("with no base, what the game may supply takes one line", "[report]") {
    const TempFolder folder(
        {{"mod/resource/set/a.set", R"({a (include "stock.inc")})"}, {"mod/resource/set/b.set", R"({b ("stock")})"}});
    CHECK(verdicts(folder) == "missing-include:note:silent unknown-macro:note:silent");
    CHECK(verdicts(folder, {"--standalone"}) == "missing-include:error:fatal unknown-macro:error:fatal");

    const std::string report = run_extkit({"check", folder.path("mod")}).out;
    CHECK(says(report, "2 files and names are not in this mod"));
    CHECK(says(report, "--base"));
    CHECK_FALSE(says(report, "stock"));
    CHECK(says(run_extkit({"check", folder.path("mod"), "--all"}).out, "stock.inc"));
    CHECK(says(run_extkit({"expand", folder.path("mod/resource/set/a.set")}).err, "warning: cannot find `stock.inc`"));
}

TEST_CASE("with no base, the report names the game that holds the mod", "[report]") {
    const TempFolder folder({{"game/resource/set/stock.inc", "{s}"},
                             {"game/mods/m/mod.info", R"({mod {name "m"}})"},
                             {"game/mods/m/resource/set/a.set", R"({a (include "stock.inc")})"}});
    CHECK(says(run_extkit({"check", folder.path("game/mods/m")}).out, "add --base auto to use the one at "));
}

TEST_CASE("with no base, a typo of the mod's own file or macro stays a warning", "[report]") {
    const TempFolder folder(
        {{"mod/resource/set/parts/wheels.inc", "{w}"}, {"mod/resource/set/parts/tank_2.inc", "{t}"}});
    const auto with = [&](const std::string& text) {
        folder.write("mod/resource/set/a.set", text);
        return verdicts(folder);
    };
    CHECK(with(R"((include "parts/whels.inc"))") == "missing-include:warning:fatal");
    CHECK(with(R"((include "prats/wheels.inc"))") == "missing-include:warning:fatal");
    CHECK(with(R"((define "engine" {e}) ("engnie"))") == "unknown-macro:warning:fatal");
    CHECK(with(R"(("engine") (define "engine" {e}))") == "unknown-macro:warning:fatal");
    CHECK(with(R"((include "parts/tank_3.inc"))") == "missing-include:note:silent");
    CHECK(with(R"((include "parts/wheels.ext"))") == "missing-include:note:silent");
}

TEST_CASE("keys of the other game are not reported on a guess", "[report]") {
    const TempFolder folder({{"mod/resource/set/small.firearms.accuracy", "{a}"},
                             {"mod/resource/entity/u/u.def", "{actor {TPC_ZClip 1}}"}});
    CHECK_FALSE(says(verdicts(folder), "other-game-key"));
    CHECK(says(run_extkit({"check", folder.path("mod"), "--game", "as2"}).out,
               "Gates of Hell has it, and Assault Squad 2 does not"));
    folder.write("mod/mod.info", R"({mod {name "m"} {MinGameVersion "3.260"}})");
    CHECK(says(verdicts(folder), "other-game-key"));
}

TEST_CASE("a mod's keys suggest its game", "[report]") {
    const TempFolder folder({{"mod/resource/entity/u/u.def", "{actor {TPC_ZClip 1}}"}});
    const auto is_guessed = [&] {
        return says(run_extkit({"check", folder.path("mod"), "--all"}).out, "suggest its game");
    };
    CHECK_FALSE(is_guessed());
    folder.write("mod/resource/entity/v/v.def", "{actor {TPC_ZClip 1}}");
    CHECK(is_guessed());
}

TEST_CASE("the mistakes of a fragment that nothing includes are no crash", "[report]") {
    const TempFolder folder({{"base/resource/set/a.set", "{a}"}, {"mod/resource/set/x/b.inc", "{b {c (* 2 x)}}"}});
    const std::vector<std::string> base = {"--base", folder.path("base")};
    const std::string loaded = "bad-operand:error:fatal";
    CHECK(says(verdicts(folder, base), "bad-operand:warning:silent"));
    CHECK(says(verdicts(folder, base), "unloaded-file:note:silent"));
    CHECK(verdicts(folder) == loaded);
    CHECK(verdicts(folder, base, "mod/resource/set/x/b.inc") == loaded);

    folder.write("base/resource/set/a.set", R"((define "m" (include "x/%name.inc")) ("m" name(b)))");
    CHECK(verdicts(folder, base) == loaded);
}

TEST_CASE("a copy in a backup folder is not loaded, unless the game searches there", "[report]") {
    const TempFolder folder({{"mod/resource/set/a.set", "{a}"}, {"mod/resource/set/OLD 1.2/a.set", "{a {b (* 2 x)}}"}});
    CHECK(says(verdicts(folder), "bad-operand:warning:silent"));

    const TempFolder loaded({{"mod/resource/entity/a.def", "{game_entity}"},
                             {"mod/resource/entity/old/a.def", "{game_entity {mass (* 2 x)}}"},
                             {"mod/resource/set/old/only.set", "{a}"}});
    CHECK(says(verdicts(loaded), "bad-operand:error:fatal"));
    CHECK_FALSE(says(verdicts(loaded), "unloaded-file"));
}

TEST_CASE("a long text report shows a few findings of each rule", "[report]") {
    std::string text = "{actor\n";
    for (int i = 0; i < 30; ++i) text += "\t{mass " + std::to_string(i) + ",5}\n";
    const TempFolder folder({{"mod/resource/entity/u/u.def", text + "}"}});
    const auto shown = [&](std::vector<std::string> options) {
        options.insert(options.begin(), {"check", folder.path("mod")});
        return occurrences(run_extkit(options).out, "[decimal-comma]");
    };
    CHECK(shown({}) == 3);
    CHECK(shown({"--all"}) == 30);
    CHECK(shown({"--format", "short"}) == 30);
    CHECK(says(run_extkit({"check", folder.path("mod")}).out, "--all shows every one"));
}

TEST_CASE("a baseline survives formatting and a changed number, and can be ignored", "[report]") {
    const std::string unit = "mod/resource/entity/u/u.def";
    const TempFolder folder({{unit, "{actor {mas   70} {mass 1,5}\n}"}});
    const std::string all = verdicts(folder);
    REQUIRE(run_extkit({"check", folder.path("mod"), "--write-baseline", folder.path("mod/known.json")}).status == 0);
    folder.write("mod/extkit.ext", R"({Project {Baseline "known.json"}})");
    CHECK(verdicts(folder, {"--no-baseline"}) == all);

    folder.write(unit, "{actor\n\t{mas 75}\n\t{mass 2,25}\n}");
    CHECK(verdicts(folder).empty());
    folder.write(unit, "{actor\n\t{mas 75}\n\t{masss 3}\n}");
    CHECK(verdicts(folder) == "unknown-key:warning:fatal");
}

TEST_CASE("a baseline hides a wrong name until its last place is fixed", "[report]") {
    const std::string wrong = R"({breed {inventory {item "spoon"}}})";
    const TempFolder folder({{"mod/resource/set/stuff/fork", "{item}"},
                             {"mod/resource/set/breed/a.set", wrong},
                             {"mod/resource/set/breed/b.set", wrong}});
    const std::string known = folder.path("known.json");
    run_extkit({"check", folder.path("mod"), "--standalone", "--write-baseline", known});
    folder.write("mod/resource/set/breed/a.set", R"({breed {inventory {item "fork"}}})");
    CHECK(says(verdicts(folder, {"--standalone"}), "unknown-item"));
    CHECK_FALSE(says(verdicts(folder, {"--standalone", "--baseline", known}), "unknown-item"));
}
