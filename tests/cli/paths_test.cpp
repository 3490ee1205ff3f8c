#include "cli/paths.hpp"

#include "cli/run_extkit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using extkit::cli::close_quoted_folders;

TEST_CASE("a quoted folder that ends in a backslash does not swallow the next arguments") {
    const extkit::test::TempFolder top = {{"my mod/a", ""}, {"the game/a", ""}};
    const std::string mod = top.path("my mod");
    const std::string game = top.path("the game");
    CHECK(close_quoted_folders("x \"" + mod + R"(\" --base auto)") == "x \"" + mod + R"(\\" --base auto)");
    CHECK(close_quoted_folders("x \"" + mod + R"(\" "--base=)" + game + R"(\")") ==
          "x \"" + mod + R"(\\" "--base=)" + game + R"(\\")");
    for (const std::string& valid :
         {"x \"" + mod + R"(\\" --base auto)", std::string(R"(x set a "5\" gun" "\"a b\"")")})
        CHECK(close_quoted_folders(valid) == valid);
}

TEST_CASE("a path that has swallowed the next arguments names the cause") {
    const std::string report = extkit::test::run_extkit({"check", "my mdo\" --base auto"}).err;
    CHECK(report.find("there is no folder `my mdo`, and the `\\` before its closing quote") != std::string::npos);
}
