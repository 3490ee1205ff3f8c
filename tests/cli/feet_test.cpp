#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "cli/run_extkit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using extkit::test::run_extkit;
using extkit::test::says;
using nlohmann::json;

namespace {

/// A mod over a game whose soldier runs by `{Normal 12 6 400}`, with a clip whose As is 0.5.
struct FeetInstall : extkit::test::TempFolder {
    FeetInstall() {
        soldier("12 6", "game");
        clip("{speed 0.5}", "game");
        write("mod/resource/set/breed/scout.set", R"({breed {skin "scout"} {perks {"speed" 0.5}}})");
    }

    void soldier(const std::string& numbers, const std::string& layer = "mod", const std::string& strafe = "9 1.5") {
        write(layer + "/resource/properties/human.ext", "human {Chassis \"foot\" {Run {Normal " + numbers +
                                                            " 400}} {Strafe {Left 4 0 0 " + strafe +
                                                            " \"side\" \"side\"}}}");
    }

    void clip(const std::string& settings, const std::string& layer = "mod") {
        write(layer + "/resource/properties/animation/human/human_anm.ext",
              "{animation {sequence \"run_down\" " + settings + "} {sequence \"side\" {speed 2}}}");
    }

    [[nodiscard]] std::string speeds(const std::string& format, const std::string& file = "properties/human.ext",
                                     const std::string& option = "--game=as2") const {
        return run_extkit({"speeds", path("mod/resource/" + file), "--base", path("game"), "--method", "run",
                           "--method", "strafe", "--mode", "normal", "--mode", "left", "--format", format, option})
            .out;
    }

    [[nodiscard]] json unit(const std::string& file = "properties/human.ext",
                            const std::string& option = "--game=as2") const {
        return json::parse(speeds("json", file, option)).at("units").at(0);
    }

    [[nodiscard]] json row() const { return unit().at("rows").at(0); }

    [[nodiscard]] std::vector<json> slides() const {
        const json report =
            json::parse(run_extkit({"check", path("mod"), "--base", path("game"), "--format", "json"}).out);
        std::vector<json> found;
        for (const json& finding : report.at("findings")) {
            if (finding.at("rule") == "sliding-feet") found.push_back(finding);
        }
        return found;
    }
};

}  // namespace

TEST_CASE("the feet keep up with any ground speed", "[feet]") {
    FeetInstall install;
    install.soldier("36 6");
    CHECK(install.row()["grip"] == 1);
    CHECK(install.row()["stock"]["speed"] == 12);
    CHECK(install.slides().empty());
    CHECK(says(install.speeds("text"), "The feet keep up with the ground"));
}

TEST_CASE("a changed A makes the feet slide, and the fix is named", "[feet]") {
    FeetInstall install;
    install.soldier("12 18");
    CHECK(install.row()["grip"].get<double>() == Approx(1.0 / 3));
    CHECK(install.row()["fitting_animation"] == 6);
    CHECK(says(install.speeds("text"), "run.normal: the feet move at a third of the ground speed; A = 6 fixes it."));
    CHECK(says(install.speeds("svg"), "slides; A = 6 fixes it"));
    CHECK(says(install.speeds("svg"), "stock: 12 km/h"));

    const std::vector<json> found = install.slides();
    REQUIRE(found.size() == 1);
    CHECK(found[0]["severity"] == "warning");
    CHECK(found[0]["message"] == "in run.normal the feet move at a third of the ground speed");
    CHECK(says(found[0]["help"].get<std::string>(), "write 6 here"));
}

TEST_CASE("feet slide only beyond a quarter either way", "[feet]") {
    FeetInstall install;
    const auto count = [&](const std::string& animation) {
        install.soldier("12 " + animation);
        return install.slides().size();
    };
    CHECK(count("8") == 0);
    CHECK(count("8.1") == 1);
    CHECK(count("4.8") == 0);
    CHECK(count("4.7") == 1);
    CHECK(count("0") == 0);
    CHECK(install.row()["grip"].is_null());
}

TEST_CASE("a changed As is reported in the animation list, unless A follows it", "[feet]") {
    FeetInstall install;
    install.clip("{speed 1}");
    const std::vector<json> found = install.slides();
    REQUIRE(found.size() == 1);
    CHECK(says(found[0]["file"].get<std::string>(), "human_anm.ext"));
    CHECK(says(found[0]["message"].get<std::string>(), "twice the ground speed"));
    CHECK(says(found[0]["help"].get<std::string>(), "{speed 0.5}, or write 12"));

    install.soldier("12 12");
    CHECK(install.row()["grip"] == 1);
    CHECK(install.slides().empty());
}

TEST_CASE("a mod's own clip is not judged", "[feet]") {
    FeetInstall install;
    install.soldier("12 18");
    install.write("game/resource/properties/animation/human/run_down.anm", "EANM");
    REQUIRE(install.slides().size() == 1);

    SECTION("as a file") {
        install.write("mod/resource/properties/animation/human/Run_Down.anm", "EANM");
    }
    SECTION("named in the list") {
        install.clip("{speed 0.5} {file \"trot.anm\"}");
    }
    CHECK(install.slides().empty());
    CHECK(install.row()["own_clip"] == true);
    CHECK(says(install.speeds("text"), "the mod brings its own clip"));
}

TEST_CASE("an animation list with a missing part stops the rule only if it is the mod's", "[feet]") {
    FeetInstall install;
    install.soldier("12 18");
    install.clip("(include \"gone.inc\")", "game");
    CHECK(install.slides().size() == 1);
    install.clip("(include \"gone.inc\")");
    CHECK(install.slides().empty());
}

TEST_CASE("a unit is compared with its own original, and an animal not with the soldier", "[feet]") {
    FeetInstall install;
    const std::string legs = R"({Chassis "foot" {Run {Normal 12 2 400}}}})";
    install.write("game/resource/entity/giant/giant.def", "{human " + legs);
    install.write("mod/resource/entity/giant/giant.def", "{human {mass 200} " + legs);
    install.write("mod/resource/entity/dog/dog.def", "{actor " + legs);
    CHECK(install.unit("entity/giant/giant.def")["rows"][0]["grip"] == 1);
    CHECK(install.unit("entity/dog/dog.def")["rows"][0]["grip"].is_null());
    CHECK(install.slides().empty());

    install.write("mod/resource/entity/dwarf/dwarf.def", "{human " + legs);
    CHECK(install.slides().size() == 1);
}

TEST_CASE("grip needs a base, and follows --scale and --sequence", "[feet]") {
    FeetInstall install;
    install.soldier("12 6");
    CHECK(install.unit("properties/human.ext", "--scale=1")["rows"][0]["grip"] == 2);
    CHECK(install.unit("properties/human.ext", "--sequence=side")["rows"][0]["grip"] == 1);
    const json alone = json::parse(run_extkit({"speeds", "samples/human.ext", "--format", "json"}).out);
    CHECK(alone["units"][0]["rows"][0].at("grip").is_null());
}

TEST_CASE("a strafe row slides if its playback does not follow its speed", "[feet]") {
    FeetInstall install;
    install.soldier("12 6", "mod", "18 1.5");
    CHECK(install.unit()["strafe"][0]["grip"] == 0.5);
    CHECK(says(install.speeds("text"), "half the ground speed; playback = 3 fixes it."));
}

TEST_CASE("a breed moves by its skin, or else as the soldier, times its speed perk", "[feet]") {
    FeetInstall install;
    json scout = install.unit("set/breed/scout.set");
    CHECK(scout["speed_perk"] == 0.5);
    CHECK(says(scout["body"].get<std::string>(), "human.ext"));
    CHECK(scout["rows"][0]["speed"] == 6);
    CHECK(scout["rows"][0]["turn"] == 200);
    CHECK(scout["rows"][0]["animation"] == 6);
    CHECK(scout["rows"][0]["rate"] == 0.5);
    CHECK(scout["rows"][0]["grip"] == 1);
    CHECK(scout["rows"][0]["stock"]["speed"] == 12);
    CHECK(scout["strafe"][0]["speed"] == 4.5);
    CHECK(scout["strafe"][0]["grip"] == 1);

    install.write("game/resource/set/breed/scout.set", R"({breed {perks {"speed" 0.25}}})");
    install.write("mod/resource/entity/scout/scout.def",
                  R"({actor (include "/properties/human.ext") {Chassis {Run {Normal 20 6 400}}}})");
    scout = install.unit("set/breed/scout.set");
    CHECK(scout["rows"][0]["speed"] == 10);
    CHECK(scout["rows"][0]["stock"]["speed"] == 3);

    const auto alone = run_extkit({"speeds", "-"}, "{breed}");
    CHECK(alone.status == 1);
    CHECK(says(alone.err, "--base"));
}
