#include "extkit/load/binding.hpp"

#include "extkit/load/write.hpp"
#include "support/catch.hpp"
#include "support/findings.hpp"

namespace {

enum class Fuel : std::uint8_t { petrol, steam };

struct Nozzle {
    std::string bone;
    std::array<float, 2> offset = {};

    bool operator==(const Nozzle&) const = default;
};

struct Jetpack {
    double thrust = 0;
    std::uint8_t charges = 1;
    Fuel fuel = Fuel::petrol;
    bool silent = false;
    std::optional<std::string> sound;
    std::vector<Nozzle> nozzles;

    bool operator==(const Jetpack&) const = default;
};

const auto nozzle = extkit::BlockBinding<Nozzle>().value("bone", &Nozzle::bone).field("Offset", &Nozzle::offset);

// clang-format off
const auto jetpack = extkit::BlockBinding<Jetpack>()
    .field("Thrust", &Jetpack::thrust).required().range(0, 5000)
    .field("Charges", &Jetpack::charges)
    .field("Fuel", &Jetpack::fuel, {{"petrol", Fuel::petrol}, {"steam", Fuel::steam}})
    .field("Silent", &Jetpack::silent)
    .field("Sound", &Jetpack::sound)
    .field("Nozzle", &Jetpack::nozzles, nozzle);
// clang-format on

extkit::Loaded<Jetpack> jetpack_in(const std::string& text) {
    const extkit::Document document = extkit::read_text(text);
    return jetpack.load(document, document.root()["jetpack"]);
}

}  // namespace

TEST_CASE("a binding writes a struct that it reads back equal", "[write][binding]") {
    const Jetpack given{900.5, 3, Fuel::steam, true, "a \"b\"", {{"left", {0.1F, -2}}, {"right"}}};
    extkit::Writer writer;
    jetpack.write(writer, "Jetpack", given);
    const extkit::Document document = extkit::read_text(writer.text().value);
    const extkit::Loaded<Jetpack> loaded = jetpack.load(document, document.root()["jetpack"]);
    CHECK(loaded.findings.empty());
    CHECK(loaded.value == given);
    CHECK(writer.text().value.find("{Nozzle \"left\"") != std::string::npos);
    CHECK(writer.text().value.find("{Silent}") != std::string::npos);

    extkit::Writer plain;
    jetpack.write(plain, "Jetpack", {});
    CHECK(extkit::read_text(plain.text().value).root()["jetpack"].blocks().size() == 3);
    CHECK(jetpack_in(plain.text().value).value == Jetpack());
}

TEST_CASE("a binding reports each mistake once, at its place, and keeps the default", "[binding]") {
    const auto loaded = jetpack_in(
        "{jetpack\n{thrust 9000}\n{charges 300}\n{fuel stean}\n{sound}\n{nozzle\n{offset 1 x}}\n{silent 2}\n{colour "
        "1}}");
    CHECK(extkit::test::brief(loaded.findings) ==
          "wrong-type@2 wrong-type@3 unknown-value@4 value-count@5 value-count@6 wrong-type@7 wrong-type@8 "
          "unknown-key@9");
    CHECK(loaded.findings.at(0).message == "`Thrust` is 9000, and must be from 0 to 5000");
    CHECK(loaded.findings.at(2).fix.has_value());
    CHECK(loaded.value == Jetpack{.nozzles = {{}}});
    CHECK(extkit::test::brief(jetpack_in("\n{jetpack}").findings) == "missing-key@2");
    CHECK(extkit::test::brief(jetpack_in("{jetpack {thrsut 1}}").findings) == "unknown-key@1");
    CHECK(extkit::test::brief(jetpack_in("(define \"p\" {jetpack {thrust %0}})\n(\"p\"\nargs high)").findings) ==
          "wrong-type@3");
    CHECK(jetpack_in("{jetpack {thrust 1} {THRUST 2}}").value.thrust == 2);
}

TEST_CASE("a binding keeps what differs from a default that is not empty", "[binding]") {
    struct Lamp {
        bool on = true;
        std::vector<int> steps = {1};
        std::optional<Nozzle> vent;
    };
    const auto lamp = extkit::BlockBinding<Lamp>()
                          .field("On", &Lamp::on)
                          .field("Steps", &Lamp::steps)
                          .field("Vent", &Lamp::vent, nozzle)
                          .ignore_other_keys();
    extkit::Writer writer;
    lamp.write(writer, "Lamp", {false, {}, Nozzle{"top"}});
    const extkit::Document document = extkit::read_text(writer.text().value + "{Other 1 {Colour 2}}");
    const Lamp read = lamp.load(document, document.root()["lamp"]).value;
    CHECK((!read.on && read.steps.empty() && read.vent == Nozzle{"top"}));
    CHECK(lamp.load(document, document.root()["other"]).findings.empty());

    jetpack.write(writer, "Jetpack", {.thrust = -1});
    CHECK(writer.text().findings.at(0).message == "`Thrust` is -1, and must be from 0 to 5000, in `Jetpack/Thrust`");
}

TEST_CASE("a document is built in code around a model", "[write]") {
    extkit::FootChassis chassis;
    chassis.rows.push_back({extkit::Method::run, extkit::Gait::walk, 6, 1.8, 400});
    chassis.rows.push_back({extkit::Method::run, extkit::Gait::fast, 17.5, 15, 540});

    extkit::Writer writer;
    writer.comment("Generated; do not edit.").open("actor");
    writer.paste(R"((include "/properties/human.ext"))");
    writer.block("mass", {80}).block("props", {"scout", "light"});
    writer.paste(extkit::write_chassis(chassis).value).close();
    const extkit::Loaded<std::string> text = writer.text();

    CHECK(text.value ==
          "; Generated; do not edit.\n{actor\n\t(include \"/properties/human.ext\")\n\t{mass 80}\n\t{props \"scout\" "
          "\"light\"}\n"
          "\t{Chassis \"foot\"\n\t\t{Run\n\t\t\t{Walk 6    1.8 400}\n\t\t\t{Fast 17.5 15  540}\n\t\t}\n\t}\n}\n");
}
