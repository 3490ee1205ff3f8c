#include "cli/support/reading.hpp"

namespace extkit::cli {

void add_read_options(Command& command, ReadOptions& options) {
    command.option(
        "--base", "PATH", options.bases,
        "A layer beneath, lowest first: a game install, a mod, a resource folder, a .pak, or auto to ask Steam");
    command.option("--root", "DIR", options.root, "The folder that `/` means; by default found from the path");
    command.flag("--standalone", options.standalone, "Nothing lies beneath, so a missing file or macro is an error");
    command.choice("--game", "GAME", options.game, std::vector{Game::as2, Game::goh},
                   "Whose rules hold, if not the detected game's");
    command.option("--flag", "NAME", options.flags, "Switch on (mod \"NAME\" ...)");
}

void add_format_option(Command& command, std::string& format, const std::vector<std::string>& others) {
    std::vector<std::string> formats = {"text", "json"};
    formats.insert(formats.end(), others.begin(), others.end());
    format = formats.front();
    command.option("--format", "FORMAT", format, "What to print").choices(std::move(formats));
}

}  // namespace extkit::cli
