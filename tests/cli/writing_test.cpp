#include "cli/run_extkit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace extkit;
using test::run_extkit;
namespace fs = std::filesystem;

TEST_CASE("with one read-only file, no command writes the other") {
    const std::string first = "{x  {v 10} (include \"z.inc\")}\n";
    const test::TempFolder folder = {
        {"a.ext", first}, {"z.inc", "{v  10}\n"}, {"fix/a.ext", "{k 0,5}\n"}, {"fix/z.ext", "{k 0,5}\n"}};
    for (const char* name : {"z.inc", "fix/z.ext"}) fs::permissions(to_path(folder.path(name)), fs::perms::owner_read);

    CHECK(run_extkit({"set", folder.path("a.ext"), "x/v", "20", "--shared"}).status == 2);
    CHECK(run_extkit({"fmt", folder.path("a.ext"), folder.path("z.inc")}).status == 2);
    CHECK(folder.read("a.ext") == first);

    const test::Outcome fixing = run_extkit({"check", folder.path("fix"), "--fix", "--format", "short"});
    const std::string report = folder.relative(fixing.out);
    CHECK(fixing.status == 2);
    CHECK(folder.read("fix/a.ext") == "{k 0,5}\n");
    CHECK(report.find("decimal comma (not fixed: cannot write the file: it is read-only)") != std::string::npos);
    CHECK(report.find("cannot be written, so no file was changed)") != std::string::npos);
    for (const char* name : {"z.inc", "fix/z.ext"}) fs::permissions(to_path(folder.path(name)), fs::perms::owner_all);
}

TEST_CASE("an output replaces only a file of its own kind") {
    const std::string chart = R"({Machine "m" {State "a"}})";
    const test::TempFolder folder = {{"m.ext", chart}, {"empty.json", ""}};
    const auto baseline = [&](const char* name) {
        return run_extkit({"check", folder.path("m.ext"), "--write-baseline", folder.path(name)});
    };
    const auto snapshot = [&](const char* name) {
        return run_extkit({"fsm", "run", folder.path("m.ext"), "+1", "--save", folder.path(name)});
    };
    for (const char* name : {"known.json", "known.json", "empty.json"}) CHECK(baseline(name).status == 0);
    for (const char* name : {"saved.json", "saved.json"}) CHECK(snapshot(name).status == 0);

    CHECK(baseline("saved.json").status == 2);
    CHECK(snapshot("known.json").status == 2);
    CHECK(baseline("m.ext").err.find("is not a baseline") != std::string::npos);
    CHECK(snapshot("m.ext").err.find("is not a snapshot") != std::string::npos);
    CHECK(folder.read("m.ext") == chart);
}
