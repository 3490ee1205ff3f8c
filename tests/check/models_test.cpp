#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "check/rules/model/headers.hpp"
#include "extkit/source/file_system.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;

namespace {

/// Checks files of the folder `entity/u/`, over a game that has entities and textures.
CheckResult check_unit_folder(const test::Files& files, Game game = Game::as2) {
    test::Files mod;
    for (const auto& [name, text] : files) mod["entity/u/" + name] = text;
    const test::Files base = {{"entity/man/man.def", "{human}"},
                              {"entity/man/helmet.ply", "EPLY"},
                              {"texture/common/steel.tga", ""},
                              {"properties/tank.ext", R"(actor {volume "fuel"} {Sensor {Visor "v" {bone "visor9"}}})"}};
    ReadOptions options;
    options.game = game;
    const std::vector<std::string> paths = {"res:/entity/u"};
    return check(test::layered({base, mod}, options), paths);
}

std::string unit_findings(const test::Files& files, Game game = Game::as2) {
    return test::brief(check_unit_folder(files, game).findings);
}

/// An entity with that text from line 2 on, and a small model of its own name.
std::string findings_with_model(const std::string& text, Game game = Game::as2) {
    return unit_findings(
        {{"u.def", "{actor\n" + text + "}"}, {"open.anm", "EANM"}, {"u.mdl", R"({Skeleton {animation {sequence "open"}}
                                           {bone "body" {bone revolute "Turret" {bone "muzzle"}} {bone "emit1"}}}
                                       {Volume "hull" {Box 1 1 1} {Bone "body"}})"}},
        game);
}

std::string little_endian(std::uint32_t value) {
    std::string bytes;
    for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift & 0xFFU);
    return bytes;
}

std::string mesh_part(const std::string& material, std::uint32_t flags = 0x404) {
    return "MESH" + std::string(12, '\1') + little_endian(flags) + ((flags & 0x200U) != 0 ? "rgba" : "") +
           static_cast<char>(material.size()) + material;
}

std::string mesh_of(const std::string& chunks) {
    return "EPLYBNDS" + std::string(24, '\0') + chunks + "VERT";
}

std::string dds_of(std::uint32_t width, std::uint32_t height, const std::string& format) {
    std::string bytes = "DDS " + std::string(8, '\0') + little_endian(height) + little_endian(width) +
                        std::string(60, '\0') + little_endian(format.empty() ? 0x40 : 4) + format;
    bytes.resize(dds_header_size);
    return bytes;
}

}  // namespace

TEST_CASE("a model's meshes, volumes and animations must exist", "[models]") {
    const std::string model = R"({Skeleton {animation {sequence "fire"}
            {sequence "repair" {file "mend.anm"}}}
        {bone "body" {VolumeView "body.ply"}
            {bone "wheel" {LODView {VolumeView "wheel.ply"}}}}}
        {Volume "body" {Polyhedron "body.vol"}})";
    CHECK(unit_findings({{"u.mdl", model}}) ==
          "missing-model-file@1 missing-model-file@2 missing-model-file@3 "
          "missing-model-file@4 missing-model-file@5");
    CHECK(unit_findings({{"u.mdl", model},
                         {"fire.anm", "EANM"},
                         {"mend.anm", ""},
                         {"Body.ply", "EPLY"},
                         {"wheel.ply", "BP"},
                         {"body.vol", "EVLM"}})
              .empty());
}

TEST_CASE("a mesh of the same name in another folder is offered as the fix", "[models]") {
    const CheckResult result = check_unit_folder({{"u.mdl", R"({Skeleton {bone "a" {VolumeView "helmet.ply"}}})"}});
    REQUIRE(result.findings.size() == 1);
    CHECK(result.findings[0].help == "did you mean `/entity/man/helmet.ply`?");
    CHECK(result.findings[0].effect == Effect::fatal);
}

TEST_CASE("only Gates of Hell takes a folder for an animation", "[models]") {
    const test::Files files = {{"u.mdl", R"({Skeleton {animation {sequence "die"}}})"}, {"die/1.anm", "EANM"}};
    CHECK(unit_findings(files, Game::goh).empty());
    CHECK(unit_findings(files, Game::as2) == "missing-model-file@1");
}

TEST_CASE("without the game, a mesh is a typo only of a file that nothing uses", "[models]") {
    const auto model = [](const std::string& mesh) { return R"({Skeleton {bone "a" {VolumeView ")" + mesh + "\"}}}"; };
    const test::Files base = {{"set/a.set", "{a}"}};
    test::Files mod = {{"entity/u/a.mdl", model("roller.ply")}, {"entity/u/rollerc.ply", "EPLY"}};
    CHECK(test::brief(test::check_top({base, mod}).findings) == "missing-model-file@1");
    mod["entity/u/b.mdl"] = model("rollerc.ply");
    CHECK(test::check_top({base, mod}).findings.empty());
}

TEST_CASE("a mesh's materials lie beside it, and one that is missing is reported once", "[models]") {
    const std::string mesh = mesh_of(mesh_part("hull.mtl") + mesh_part("glass.mtl", 0x604));
    test::Files files = {{"a.ply", mesh}, {"b.ply", mesh}, {"hull.mtl", "{material simple}"}};
    const CheckResult result = check_unit_folder(files);
    REQUIRE(result.findings.size() == 1);
    CHECK(result.findings[0].rule == "missing-material");
    CHECK(result.findings[0].message.starts_with("cannot find the material file `glass.mtl`"));
    CHECK(result.findings[0].effect == Effect::fatal);
    CHECK(check_unit_folder(files, Game::goh).findings.at(0).effect == Effect::logged);
    files[".materials"] = "{materials}";
    CHECK(unit_findings(files).empty());
}

TEST_CASE("a material's textures must exist, in any format", "[models]") {
    const test::Files::value_type material = {"a.mtl",
                                              "{material bump {diffuse \"hull\"}\n{bump \"$/steel\"}\n"
                                              "{specular \"$/stele\"}}"};
    CHECK(unit_findings({material}) == "missing-texture@1 missing-texture@3");
    CHECK(unit_findings({material, {GENERATE("hull.dds", "hull.png", "hull.tex"), ""}}) == "missing-texture@3");
}

TEST_CASE("binary files are judged by their first bytes, and never for being short", "[models]") {
    const std::string name = GENERATE("a.ply", "a.vol", "a.anm");
    CHECK(unit_findings({{name, "version https://git-lfs"}}) == "wrong-file-format@0");
    CHECK(unit_findings({{name, ""}}).empty());
}

TEST_CASE("Assault Squad 2 refuses some pictures", "[models]") {
    const std::string refused = GENERATE(dds_of(64, 64, "DX10"), dds_of(64, 64, "ATI2"), dds_of(64, 30, "DXT1"));
    CHECK(unit_findings({{"a.dds", refused}}) == "unsupported-texture@0");
    CHECK(unit_findings({{"a.dds", refused}}, Game::goh).empty());
    CHECK(unit_findings(
              {{"a.dds", refused.substr(0, 100)}, {"b.dds", dds_of(64, 32, "DXT5")}, {"c.dds", dds_of(63, 31, "")}})
              .empty());
}

TEST_CASE("a mesh that is cut anywhere gives only whole names", "[models]") {
    const std::string mesh = mesh_of("SKIN" + little_endian(2) + "\3hip\4knee" + mesh_part("leg.mtl", 0xC14) + "\2xy" +
                                     mesh_part("boot.mtl") + mesh_part("/texture/land/sand"));
    const std::vector<std::string_view> all = {"leg.mtl", "boot.mtl"};
    CHECK(mesh_materials(mesh) == all);
    for (std::size_t size = 0; size < mesh.size(); ++size) {
        const std::vector<std::string_view> found = mesh_materials(std::string_view(mesh).substr(0, size));
        for (std::size_t i = 0; i < found.size(); ++i) CHECK(found[i] == all.at(i));
    }
    CHECK(mesh_materials("EPLYSKIN" + little_endian(0xFFFFFFFF) + "\1a").empty());
}

TEST_CASE("the start of a file on disk is read without the rest", "[models]") {
    const test::TempFolder folder;
    folder.write("mod/a.ply", "EPLY and more");
    const auto files = folder_files(folder.path("mod"));
    CHECK(files->read_start("a.ply", 4).bytes == "EPLY");
    CHECK(files->read_start("a.ply", 400).bytes == "EPLY and more");
    CHECK_FALSE(files->read_start("b.ply", 4).error.empty());
}

TEST_CASE("a bone of a skeleton has a known type, and moves only if it has one", "[models]") {
    const auto findings = [](const std::string& bone) { return unit_findings({{"u.mdl", "{Skeleton " + bone + "}"}}); };
    CHECK(findings(R"({bone prismatic "a"})") == "invalid-bone@1");
    CHECK(findings(R"({bone "a" {speed 1}})") == "invalid-bone@1");
    CHECK(findings(R"({bone revolute "a" {speed 0}})") == "invalid-bone@1");
    CHECK(findings(R"({bone revolute "a" {limits 5}})") == "invalid-bone@1");
    CHECK(findings(R"({bone socket "a" {limits 5}} {bone Revolute "b" {limits} {speed 0.01}} {bone "b"})").empty());
    CHECK(unit_findings({{"u.mdl", "{Skeleton {bone \"a\"}}\n{Volume \"v\" {Box 1 1 1} {Bone \"b\"}}"}}) ==
          "unknown-bone@2");
}

TEST_CASE("an entity names only bones, volumes and sequences of its model", "[models]") {
    const auto [wrong, right, rule] = GENERATE(table<std::string, std::string, std::string>({
        {R"({bone "tower" {speed 1}})", R"({bone "turret" {speed 1}})", "unknown-bone"},
        {R"({bone "body" {limits -5 5}})", R"({bone "body" {terminator}})", "invalid-bone"},
        {R"({volume "cab" {thickness 5}})", R"({volume "HULL"} {volume "cab" {Box 1 1 1}})", "unknown-volume"},
        {R"({Weaponry {place "gun" {foresight "tip"}}})", R"({Weaponry {place "gun" {foresight "muzzle"}}})",
         "unknown-bone"},
        {R"({Placer {place "p" {LinkBone "seat"}}})", R"({Placer {place "p" {LinkBone "body"}}})", "unknown-bone"},
        {R"({Sensor {Visor "v" {bone "eye"}}})", R"((include "/properties/tank.ext"))", "unknown-bone"},
        {R"({Boarder {door "emit2"}})", R"({Boarder {door "emit1"}})", "unknown-bone"},
        {R"({Boarder {anm "a" {forward {base "shut"}}}})", R"({Boarder {anm "a" {forward {base "open"}}}})",
         "unknown-sequence"},
    }));
    CHECK(findings_with_model(wrong) == rule + "@2");
    CHECK(findings_with_model(right).empty());
}

TEST_CASE("wheels need pivots, and a lamp of Assault Squad 2 needs its glass", "[models]") {
    CHECK(findings_with_model(R"({Chassis "wheel"})").find("unknown-bone@2 unknown-bone@2") != std::string::npos);
    CHECK(findings_with_model(R"({Chassis "wheel"} {Chassis "track"})").find("unknown-bone") == std::string::npos);
    CHECK(findings_with_model(R"({extender "light" {lamp "1"}})") == "unknown-bone@2");
    CHECK(findings_with_model(R"({extender "light" {lamp "1"}})", Game::goh).empty());
}

TEST_CASE("an entity changes a bone only after it has read a model", "[models]") {
    const std::string bone = R"({bone "turret" {speed 1}})";
    const std::string extension = R"({Extension "tank.mdl"})";
    const test::Files::value_type model = {"tank.mdl", R"({Skeleton {bone revolute "turret"}})"};
    CHECK(unit_findings({model, {"u.def", "{actor\n" + bone + extension + "}"}}) == "bone-before-model@2");
    CHECK(unit_findings({model, {"u.def", "{actor\n" + bone + "}"}}) == "missing-model-file@1");
    CHECK(unit_findings({model, {"u.def", "{actor\n" + extension + bone + "}"}}).empty());
    CHECK(unit_findings({model, {"tank.def", "{actor\n" + bone + "}"}}).empty());
}

TEST_CASE("whatever names a seat or a mount names one that the entity has", "[models]") {
    const std::string declared = R"({actor {Placer {place "driver"}} {Weaponry {place "roof"}} {Boarder {door "d"}})";
    const auto [before, right, after] = GENERATE(table<std::string, std::string, std::string>({
        {"{Weaponry {place \"roof\" {gunner \"", "driver", "\"}}}"},
        {"{Weaponry {place \"roof\" {charger \"", "none", "\"}}}"},
        {"{Boarder {link \"d\" \"", "driver", "\"}}"},
        {"{Boarder {link \"", "driver", "\" \"d\"}}"},
        {"{extender \"inventory\" {weapon \"", "roof", "\"}}"},
        {"{extender \"cannon\" {move {workers \"driver\" \"", "driver", "\" minWorkers 1}}}"},
    }));
    CHECK(unit_findings({{"u.def", declared + "\n" + before + "other" + after + "}"}}) == "unknown-place@2");
    CHECK(unit_findings({{"u.def", declared + "\n" + before + right + after + "}"}}).empty());
}

TEST_CASE("an extension beside an entity shares its places", "[models]") {
    const test::Files::value_type entity = {
        "u.def", R"({actor {Extension "crew.ext"} {Placer {place "driver"}} {Weaponry {place "w" {gunner "aimer"}}}})"};
    const std::string crew = "{Placer {place \"aimer\"}}\n{Boarder {door \"d\"} {link \"d\" ";
    CHECK(unit_findings({entity, {"crew.ext", crew + "\"driver\"}}"}}).empty());
    CHECK(unit_findings({entity, {"crew.ext", crew + "\"pilot\"}}"}}) == "unknown-place@2");
}

TEST_CASE("a mount that a missing template may declare is not taken for a typo", "[models]") {
    CHECK(unit_findings({{"u.def", R"({actor (include "/properties/absent.ext")
                                          {Weaponry {place "gun"}} {extender "inventory" {weapon "mgun"}}})"}}) ==
          "missing-include@1");
}

TEST_CASE("of two entities with one name the later is reported", "[models]") {
    CHECK(unit_findings({{"Man.def", "{human}"}}) == "duplicate-entity@1");
    CHECK(test::check_top({{{"entity/a/a.def", "{human}"}}, {{"entity/a/a.def", "{actor}"}}}).findings.empty());
}
