// What the commands do, through the public interface alone. docs/embedding.md quotes this file.

#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "extkit/extkit.hpp"
#include "support/catch.hpp"

namespace {

constexpr extkit::Rule unknown_fuel{.name = "unknown-fuel", .help = "add it to set/fuels.set"};

void check_fuel(const extkit::RuleContext& context) {
    const extkit::Node fuel = context.reader().document().root()["fuel"].value(0);
    if (!fuel || context.game() != extkit::Game::goh || !context.path().starts_with("entity/")) return;
    const std::optional<extkit::Document> fuels = context.read("set/fuels.set");
    if (fuels && !fuels->root()[fuel.text()]) context.reader().report(unknown_fuel, fuel, "there is no such fuel");
}

}  // namespace

TEST_CASE("a rule sees the game and the root's path, and runs again when a file that it read changes") {
    const auto files = extkit::memory_files(
        {{"entity/pack.ext", "{fuel \"coal\"}"}, {"other/pack.ext", "{fuel \"coal\"}"}, {"set/fuels.set", "{petrol}"}});
    const extkit::CheckOptions options{.context_rules = {check_fuel}};
    CHECK(extkit::check(extkit::Workspace({files}), {"res:/"}, options).findings.empty());

    extkit::CheckSession session(extkit::Workspace({files}, {.game = extkit::Game::goh}), {"res:/"}, options);
    const extkit::CheckResult result = session.run();
    REQUIRE(result.findings.size() == 1);
    CHECK(extkit::to_line(result.findings[0]).starts_with("entity/pack.ext:1:7: warning: there is no such fuel"));
    session.set_text("res:/set/fuels.set", "{petrol} {coal}");
    CHECK(session.run().findings.empty());
}

TEST_CASE("an engine watches a mod and fixes it") {
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("extkit-test-" + std::to_string(std::random_device()()));
    REQUIRE(std::filesystem::create_directory(folder));
    const std::u8string utf8 = folder.generic_u8string();
    const std::string mod(utf8.begin(), utf8.end());

    extkit::CheckSession session(extkit::Workspace(mod), {mod});
    extkit::FolderWatch watch(session.watched_paths());
    const extkit::CheckResult first = session.run();
    CHECK(first.files == 0);

    std::ofstream(folder / "a.def") << "{game_entity {mass 72,5}}";
    for (const std::string& path : watch.changes()) session.reload(path);
    const extkit::CheckResult second = session.run();
    CHECK(second.findings.size() == 1);

    const extkit::FixPlan plan = session.plan_fixes();
    extkit::Transaction transaction;
    for (const extkit::ChangedFile& file : plan.files()) extkit::add_change(transaction, file);
    const std::vector<extkit::Finding> failures = transaction.commit();
    CHECK(failures.empty());
    session.reload(mod + "/a.def");
    CHECK(session.run().findings.empty());
    std::filesystem::remove_all(folder);
}

TEST_CASE("an engine gets the table of speeds") {
    const extkit::Workspace workspace("samples");
    std::map<std::pair<extkit::Method, extkit::Gait>, std::optional<double>> rates;
    const extkit::SpeedOptions options{.animations = extkit::load_animations(workspace).value};
    const auto table = extkit::load_speeds(workspace, "samples/human.ext", options);
    for (const extkit::UnitSpeeds& unit : table.value.units()) {
        for (const extkit::GaitSpeed& row : unit.rows) rates[{row.method, row.mode}] = row.rate;
    }
    CHECK(table.ok());
    const double walk = rates[{extkit::Method::run, extkit::Gait::walk}].value_or(0);
    CHECK((walk > 1.0666 && walk < 1.0667));
}
