#include <map>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/reading.hpp"
#include "extkit/report/document.hpp"
#include "report/document/document_json.hpp"
#include "report/output/terminal.hpp"

namespace extkit::cli {
namespace {

struct ExpandSettings {
    std::vector<std::string> files;
    ReadOptions read;
    std::string format;
};

/// A string may hold escape codes, which a terminal would obey. A file or a pipe gets it unchanged.
std::string for_output(std::string text, const Output& output) {
    if (!output.is_terminal()) return text;
    std::string safe;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view piece = rest.substr(0, rest.find_first_of("\t\n"));
        safe += printable(piece);
        safe += rest.substr(piece.size(), 1);
        rest.remove_prefix(std::min(piece.size() + 1, rest.size()));
    }
    return safe;
}

Status expand(const ExpandSettings& settings, Console& console) {
    std::map<std::string, std::optional<Workspace>> workspaces;
    Status status = Status::ok;
    JsonWriter json(4);
    json.begin_object().key("documents").begin_array();
    for (const std::string& file : settings.files) {
        auto& workspace = workspaces[root_key(file, settings.read)];
        if (!workspace) workspace = open_workspace(console, file, settings.read);
        const std::optional<Document> read = workspace ? read_document(console, *workspace, file) : std::nullopt;
        const Document document = read.value_or(Document());
        status = std::max({status, read ? Status::ok : Status::unusable, print_findings(console, document.findings())});
        if (settings.format == "line") {
            console.out.write(for_output(to_line(document.root()) + "\n", console.out));
        } else if (read && settings.format == "json") {
            write_items(json.begin_object().field("file", document.file()).key("items"), document.root());
            json.end_object();
        } else if (read) {
            if (settings.files.size() > 1) console.out.write("; " + printable(document.file()) + "\n");
            console.out.write(for_output(to_text(document.root()), console.out));
        }
    }
    for (const auto& [root, workspace] : workspaces) {
        if (workspace) status = std::max(status, print_findings(console, workspace->findings()));
    }
    if (settings.format == "json") console.out.write(json.end_array().end_object().finish());
    return status;
}

}  // namespace

void add_expand(Command& program) {
    Command& command =
        program.add_command("expand", "Show a file as the game reads it, with macros and includes filled in");
    auto& settings = command.settings<ExpandSettings>();
    command.argument("FILE", settings.files, "Files, res:/path in the layers, or - for standard input");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format, {"line"});
    command.example("extkit expand tank.def --base \"C:/Games/Gates of Hell\"");
    command.example("extkit expand res:/properties/human.ext --base \"C:/Games/Gates of Hell\" --flag mp");
    command.on_run([&settings](Console& console) { return expand(settings, console); });
}

}  // namespace extkit::cli
