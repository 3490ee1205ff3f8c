#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/reading.hpp"
#include "extkit/load/effective.hpp"
#include "extkit/load/sheet.hpp"
#include "report/document/matches.hpp"
#include "report/output/terminal.hpp"

namespace extkit::cli {
namespace {

struct GetSettings {
    std::string path;
    std::vector<std::string> queries;
    bool effective = false;
    std::optional<DecimalMark> decimal;
    ReadOptions read;
    std::string format;
};

/// Runs the queries on one document after another. Prints matches as they come, or gathers them as JSON or CSV.
class MatchPrinter {
public:
    MatchPrinter(const GetSettings& settings, const Workspace& workspace, std::span<const Query> queries,
                 Console& console)
        : settings_(settings),
          queries_(queries),
          console_(console),
          effective_(workspace),
          has_match_(queries.size()),
          sheet_(settings.decimal.value_or(DecimalMark::point)) {
        json_.begin_object().key("matches").begin_array();
    }

    void add(const Document& document, bool with_heading) {
        const std::vector<QueryMatch> matches = find(document);
        if (settings_.format == "json") {
            for (const QueryMatch& match : matches) write_match(json_, match, document.file());
        } else if (settings_.format == "csv") {
            sheet_.add(document, matches);
        } else if (!matches.empty()) {
            const std::string heading = styled(printable(document.file()), Style::bold, console_.out.colour()) + '\n';
            console_.out.write(with_heading ? heading + matches_text(matches, 2) : matches_text(matches, 0));
        }
    }

    /// Returns the queries that found nothing.
    std::vector<Query> finish() {
        if (settings_.format == "json") console_.out.write(json_.end_array().end_object().finish());
        if (settings_.format == "csv") console_.out.write(sheet_.csv());
        constexpr std::size_t most_listed = 5;
        print_findings(console_, std::span(warnings_).first(std::min(warnings_.size(), most_listed)));
        if (warnings_.size() > most_listed)
            console_.warn(counted(warnings_.size() - most_listed, "more file") + " could not be followed");
        std::vector<Query> misses;
        for (std::size_t i = 0; i < queries_.size(); ++i) {
            if (!has_match_[i]) misses.push_back(queries_[i]);
        }
        return misses;
    }

private:
    /// A block that several queries find is given once.
    std::vector<QueryMatch> find(const Document& document) {
        std::vector<QueryMatch> all;
        std::multimap<std::uint32_t, Node> given;
        for (std::size_t i = 0; i < queries_.size(); ++i) {
            Loaded<std::vector<QueryMatch>> found;
            if (settings_.effective) found = effective_.find(document, queries_[i]);
            if (!settings_.effective) found.value = queries_[i].find(document.root());
            for (Finding& finding : found.findings) {
                if (warned_.insert(finding.message).second) warnings_.push_back(std::move(finding));
            }
            for (QueryMatch& match : found.value) {
                has_match_[i] = true;
                const auto [first, last] = given.equal_range(match.block.id());
                if (std::any_of(first, last, [&](const auto& each) { return each.second == match.block; })) continue;
                given.emplace(match.block.id(), match.block);
                all.push_back(std::move(match));
            }
        }
        return all;
    }

    const GetSettings& settings_;
    std::span<const Query> queries_;
    Console& console_;
    EffectiveValues effective_;
    std::vector<bool> has_match_;
    std::set<std::string> warned_;
    std::vector<Finding> warnings_;
    JsonWriter json_;
    SheetWriter sheet_;
};

/// "nothing matches", which names the query if there are several.
std::string no_match_text(const GetSettings& settings, const Query& query) {
    return settings.queries.size() > 1 ? "nothing matches " + code(query.text()) : "nothing matches";
}

Status get_in_file(const Workspace& workspace, const GetSettings& settings, MatchPrinter& printer, Console& console) {
    const std::optional<Document> document = read_document(console, workspace, settings.path);
    if (!document) return Status::unusable;
    Status status = print_findings(console, document->findings());
    printer.add(*document, false);
    for (const Query& query : printer.finish()) {
        const bool is_replaced = !query.find(document->root()).empty();
        status = console.fail(Status::failed,
                              no_match_text(settings, query) + ": " +
                                  (is_replaced ? "a later block replaces it" : query.explain_miss(document->root())));
    }
    return status;
}

Status get_in_folder(const Workspace& workspace, const GetSettings& settings, MatchPrinter& printer, Console& console) {
    const std::vector<std::string> files = workspace.files(settings.path);
    std::size_t with_errors = 0;
    for (auto file = files.begin(); file != files.end() && !console.out.closed(); ++file) {
        const Document document = workspace.read(*file);
        with_errors += document.ok() ? 0 : 1;
        printer.add(document, true);
    }
    const std::vector<Query> misses = printer.finish();
    if (with_errors > 0) {
        console.warn(fmt::format("{} of {} could be read only in part", with_errors, counted(files.size(), "file")),
                     "they have errors or need an includer; `extkit check` shows which");
    }
    for (const Query& query : misses) {
        console.fail(Status::failed, no_match_text(settings, query) + " in " + counted(files.size(), "file"),
                     query.text().starts_with("**") ? "" : "start the query with `**/` to look at any depth");
    }
    return misses.empty() ? Status::ok : Status::failed;
}

Status get(const GetSettings& settings, Console& console) {
    const std::vector<Query> queries(settings.queries.begin(), settings.queries.end());
    for (const Query& query : queries) {
        if (!query.ok())
            return console.fail(Status::unusable, "the query " + code(query.text()) + " is wrong: " + query.error());
    }
    if (settings.decimal && settings.format != "csv")
        return console.fail(Status::unusable, "--decimal goes with `--format csv`");
    const std::optional<Workspace> workspace = open_workspace(console, settings.path, settings.read);
    if (!workspace) return Status::unusable;
    MatchPrinter printer(settings, *workspace, queries, console);
    const auto search = names_many_files(*workspace, settings.path) ? get_in_folder : get_in_file;
    const Status status = search(*workspace, settings, printer, console);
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
    command.argument("QUERY", settings.queries, "Which blocks, after macros and includes are expanded; one or more");
    command.flag("--effective", settings.effective,
                 "Only the values that win, through `from`, `extension` and later blocks");
    command.choice("--decimal", "MARK", settings.decimal, std::vector{DecimalMark::point, DecimalMark::comma},
                   "The decimal mark of the CSV; a comma brings `;` between cells");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format, {"csv"});
    command.example("extkit get human.ext \"chassis[foot]/run/*\"");
    command.example("extkit get my_mod \"**/locomotion/maxspeed\" --base game");
    command.example("extkit get my_mod \"**/cost\" \"**/mass\" --format csv > sheet.csv");
    command.on_run([&settings](Console& console) { return get(settings, console); });
}

}  // namespace extkit::cli
