// The commands that the manual shows with their output, in their order.

#include <filesystem>
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

#include "cli/run_extkit.hpp"
#include "support/catch.hpp"
#include "support/temp_folder.hpp"

namespace {

struct ShownCommand {
    std::string line;
    std::string output;
};

std::vector<ShownCommand> commands_in(const std::string& page) {
    std::vector<ShownCommand> commands;
    std::ifstream stream(page);
    bool is_output = false;
    for (std::string line; std::getline(stream, line);) {
        if (line.starts_with("$ extkit ")) {
            commands.push_back({line.substr(9), ""});
            is_output = true;
        } else if (line.starts_with("```")) {
            is_output = false;
        } else if (is_output) {
            commands.back().output += line + '\n';
        }
    }
    return commands;
}

/// What a command sends to a file with `>` is written in `jobs` below `folder`.
void run_shown(const ShownCommand& command, const extkit::test::TempFolder& folder) {
    INFO(command.line);
    std::vector<std::string> words;
    std::istringstream stream(command.line);
    for (std::string word; stream >> std::quoted(word);) words.push_back(word);
    const bool is_redirected = words.size() > 2 && words[words.size() - 2] == ">";
    const extkit::test::Outcome outcome =
        extkit::test::run_extkit({words.begin(), words.end() - (is_redirected ? 2 : 0)});
    if (is_redirected) folder.write("jobs/" + words.back(), outcome.out);
    CHECK((is_redirected ? "" : outcome.out) + outcome.err == command.output);
    CHECK(outcome.status < 2);
}

class InFolder {
public:
    explicit InFolder(const std::string& folder) { std::filesystem::current_path(extkit::to_path(folder)); }
    InFolder(const InFolder&) = delete;
    InFolder& operator=(const InFolder&) = delete;
    ~InFolder() {
        std::error_code ignored;
        std::filesystem::current_path(before_, ignored);
    }

private:
    std::filesystem::path before_ = std::filesystem::current_path();
};

}  // namespace

TEST_CASE("the commands of docs/jobs.md print what the page shows", "[jobs]") {
    const std::vector<ShownCommand> commands = commands_in("docs/jobs.md");
    REQUIRE(commands.size() > 5);
    const extkit::test::TempFolder folder;
    std::filesystem::copy("samples", extkit::to_path(folder.path()), std::filesystem::copy_options::recursive);
    const InFolder inside(folder.path("jobs"));
    for (const ShownCommand& command : commands) run_shown(command, folder);
}

TEST_CASE("the commands of docs/checking.md print what the page shows") {
    const std::vector<ShownCommand> commands = commands_in("docs/checking.md");
    REQUIRE(commands.size() > 1);
    const extkit::test::TempFolder folder;
    for (const ShownCommand& command : commands) run_shown(command, folder);
}
