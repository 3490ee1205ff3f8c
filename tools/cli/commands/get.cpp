#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/reading.hpp"
#include "report/document/matches.hpp"
#include "report/output/terminal.hpp"

namespace extkit::cli {
namespace {

struct GetSettings {
    std::string path;
    std::string query;
    ReadOptions read;
    std::string format;
};

/// Prints matches as they come, or gathers them as JSON.
class MatchPrinter {
public:
    MatchPrinter(Output& out, bool as_json) : out_(out), as_json_(as_json) {
        json_.begin_object().key("matches").begin_array();
    }

    void add(const Document& document, const Query& query, bool with_heading) {
        const std::vector<QueryMatch> matches = query.find(document.root());
        found_ = found_ || !matches.empty();
        if (as_json_) {
            for (const QueryMatch& match : matches) write_match(json_, match, document.file());
        } else if (!matches.empty()) {
            const std::string heading = styled(printable(document.file()), Style::bold, out_.colour()) + '\n';
            out_.write(with_heading ? heading + matches_text(matches, 2) : matches_text(matches, 0));
        }
    }

    /// Whether anything was found.
    bool finish() {
        if (as_json_) out_.write(json_.end_array().end_object().finish());
        return found_;
    }

private:
    Output& out_;
    bool as_json_;
    bool found_ = false;
    JsonWriter json_;
};

Status get_in_file(const Workspace& workspace, const std::string& path, const Query& query, MatchPrinter& printer,
                   Console& console) {
    const std::optional<Document> document = read_document(console, workspace, path);
    if (!document) return Status::unusable;
    const Status status = print_findings(console, document->findings());
    printer.add(*document, query, false);
    return printer.finish() ? status
                            : console.fail(Status::failed, "nothing matches: " + query.explain_miss(document->root()));
}

Status get_in_folder(const Workspace& workspace, const std::string& path, const Query& query, MatchPrinter& printer,
                     Console& console) {
    const std::vector<std::string> files = workspace.files(path);
    std::size_t with_errors = 0;
    for (auto file = files.begin(); file != files.end() && !console.out.closed(); ++file) {
        const Document document = workspace.read(*file);
        with_errors += document.ok() ? 0 : 1;
        printer.add(document, query, true);
    }
    const bool found = printer.finish();
    if (with_errors > 0) {
        console.warn(fmt::format("{} of {} could be read only in part", with_errors, counted(files.size(), "file")),
                     "they have errors or need an includer; `extkit check` shows which");
    }
    if (found) return Status::ok;
    return console.fail(Status::failed, "nothing matches in " + counted(files.size(), "file"),
                        query.text().starts_with("**") ? "" : "start the query with `**/` to look at any depth");
}

Status get(const GetSettings& settings, Console& console) {
    const Query query(settings.query);
    if (!query.ok())
        return console.fail(Status::unusable, "the query " + code(settings.query) + " is wrong: " + query.error());
    const std::optional<Workspace> workspace = open_workspace(console, settings.path, settings.read);
    if (!workspace) return Status::unusable;
    MatchPrinter printer(console.out, settings.format == "json");
    const auto search = names_many_files(*workspace, settings.path) ? get_in_folder : get_in_file;
    const Status status = search(*workspace, settings.path, query, printer, console);
    return std::max(status, print_findings(console, workspace->findings()));
}

}  // namespace

void add_get(Command& program) {
    Command& command = program.add_command("get", "Print the values at a path, and where they are written");
    auto& settings = command.settings<GetSettings>();
    command.describe(
        "A query is keys between slashes, in any letter case. `*` is any text, `**` any number of steps, `run|crawl` "
        "either key, `chassis[foot]` tests the first value, and `forth#2` is the second such block.");
    command.argument("PATH", settings.path, "A file or a folder");
    command.argument("QUERY", settings.query, "Which blocks, after macros and includes are expanded");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format);
    command.example("extkit get human.ext \"chassis[foot]/run/*\"");
    command.example("extkit get my_mod \"**/locomotion/maxspeed\" --base game");
    command.on_run([&settings](Console& console) { return get(settings, console); });
}

}  // namespace extkit::cli
