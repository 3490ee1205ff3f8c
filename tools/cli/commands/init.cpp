#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "cli/commands.hpp"
#include "cli/support/reading.hpp"
#include "cli/support/writing.hpp"
#include "extkit/check/new_mod.hpp"
#include "report/output/terminal.hpp"

namespace extkit::cli {
namespace {

struct InitSettings {
    std::string folder;
    std::optional<Game> game;
    std::string format;
};

Status init_mod(const InitSettings& settings, Console& console) {
    const std::optional<Game> known = settings.game ? settings.game : guess_game(settings.folder);
    const Game game = known.value_or(Game::as2);
    Transaction transaction;
    const auto [created, findings] = start_mod(transaction, settings.folder, game);
    if (print_findings(console, findings) != Status::ok || has_errors(commit(transaction, console)))
        return Status::unusable;

    if (settings.format == "json") {
        JsonWriter json;
        console.out.write(
            json.begin_object().field("game", to_string(game)).key("created").array(created).end_object().finish());
    } else if (created.empty()) {
        console.out.write("The folder already has mod.info, extkit.ext and resource/, so nothing was written.\n");
    } else {
        for (const std::string& path : created) console.out.write(fmt::format("created {}\n", printable(path)));
        console.out.write(fmt::format(
            "Put your files in resource/. To play the mod, keep it in the mods/ folder of {} and activate it there.\n",
            game == Game::as2 ? "Assault Squad 2" : "Gates of Hell"));
    }
    if (!known && !created.empty())
        console.note("Assault Squad 2 was assumed; for Gates of Hell, delete the new files and add --game goh");
    return Status::ok;
}

}  // namespace

void add_init(Command& program) {
    Command& command = program.add_command("init", "Start a mod");
    auto& settings = command.settings<InitSettings>();
    command.describe("Writes mod.info, extkit.ext and resource/ where they are absent, and replaces nothing.");
    command.argument("DIR", settings.folder, "The mod's folder, which need not exist");
    command.choice("--game", "GAME", settings.game, std::vector{Game::as2, Game::goh},
                   "The game that the mod is for; by default it is detected");
    add_format_option(command, settings.format);
    command.example("extkit init my_mod --game goh");
    command.on_run([&settings](Console& console) { return init_mod(settings, console); });
}

}  // namespace extkit::cli
