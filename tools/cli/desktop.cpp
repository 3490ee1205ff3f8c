#include "cli/desktop.hpp"

#include <algorithm>
#include <array>

#include "base/disk.hpp"
#include "cli/paths.hpp"
#include "extkit/check/project.hpp"
#include "extkit/document/folders.hpp"

namespace extkit::cli {
namespace {

constexpr std::string_view welcome = R"(extkit finds the mistakes in a mod for Men of War or Gates of Hell.

To check a mod, close this window and drag the mod's folder onto extkit.exe.
The game, and the mods that yours needs, are found through Steam.

For everything else, open a terminal in this folder and type:  .\extkit --help
)";

/// A file manager passes whole paths, which no command can be mistaken for.
bool was_dropped(const std::string& word) {
    const std::string path = plain_path(word);
    return (path.starts_with('/') || to_path(path).is_absolute()) && (is_folder(path) || is_file(path));
}

bool names_its_own_bases(const std::string& path) {
    const auto [project, findings] = load_project(plain_path(path));
    return project.read.standalone || !project.read.bases.empty();
}

std::vector<std::string> check_command(const std::vector<std::string>& paths) {
    std::vector<std::string> words = {"check"};
    words.insert(words.end(), paths.begin(), paths.end());
    if (!std::ranges::all_of(paths, names_its_own_bases)) {
        words.emplace_back("--base");
        words.emplace_back(auto_base);
    }
    return words;
}

void wait_for_enter(Console& console) {
    console.err.write("\nPress Enter to close this window.\n");
    std::array<char, 256> line{};
    console.in.read(line);
}

}  // namespace

Status launch(const Command& program, const std::vector<std::string>& arguments, Console& console, bool own_window) {
    if (arguments.empty() ? !own_window : !std::ranges::all_of(arguments, was_dropped))
        return run(program, arguments, console);
    Status status = Status::ok;
    if (arguments.empty()) {
        console.out.write(welcome);
    } else {
        status = run(program, check_command(arguments), console);
    }
    if (own_window) wait_for_enter(console);
    return status;
}

}  // namespace extkit::cli
