#include <vector>

#include "cli/commands.hpp"
#include "cli/support/reading.hpp"
#include "lsp/server.hpp"

namespace extkit::cli {
namespace {

struct LspSettings {
    ReadOptions read;
    bool stdio = false;
};

Status serve(const ReadOptions& options, Console& console) {
    if (console.out.is_terminal()) console.note("this is a language server, for an editor to start; Ctrl+C stops it");
    lsp::Server server(options, [&](std::string_view bytes) { console.out.write(bytes); });
    std::vector<char> buffer(1U << 16U);
    while (!server.has_exited() && !console.out.closed()) {
        const std::size_t count = console.in.read(buffer);
        if (count == 0) break;
        server.receive({buffer.data(), count});
    }
    return server.was_shut_down() ? Status::ok : Status::failed;
}

}  // namespace

void add_lsp(Command& program) {
    Command& command = program.add_command("lsp", "Serve an editor through the Language Server Protocol");
    auto& settings = command.settings<LspSettings>();
    command.describe("An editor starts this, and talks to it through standard input and output.");
    add_read_options(command, settings.read);
    command.flag("--stdio", settings.stdio, "Changes nothing; some editors always pass it");
    command.example("extkit lsp --base \"C:/Games/Gates of Hell\"");
    command.on_run([&settings](Console& console) { return serve(settings.read, console); });
}

}  // namespace extkit::cli
