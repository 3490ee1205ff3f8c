#include "cli/fsm/fsm.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <utility>

#include "base/names.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/playbook.hpp"
#include "cli/support/reading.hpp"
#include "extkit/load/extensions.hpp"
#include "extkit/load/machine.hpp"
#include "extkit/load/stance.hpp"

namespace extkit::cli {
namespace {

/// All the machines of one document.
struct Contents {
    Document document;
    std::vector<machine::Machine> charts;
    std::optional<stance::Fsm> fsm;
    std::vector<Finding> findings;

    [[nodiscard]] bool empty() const { return charts.empty() && !fsm; }
};

Contents read_contents(const Document& document, Wanted wanted) {
    auto [fsm, findings] = load_stances(document);
    Contents contents{.document = document, .fsm = std::move(fsm), .findings = std::move(findings)};
    if (wanted == Wanted::either) {
        auto loaded = load_machines(document);
        contents.charts = std::move(loaded.value);
        // The findings of each loader start with those of the document.
        const auto shared = static_cast<std::ptrdiff_t>(document.findings().size());
        contents.findings.insert(contents.findings.begin() + shared, loaded.findings.begin() + shared,
                                 loaded.findings.end());
    }
    return contents;
}

/// A soldier has his graph from a template, which `human.ext` names in an `{extension ...}`.
Contents read_through_extensions(const Workspace& workspace, const Document& document, Wanted wanted) {
    std::set<std::string> seen;
    Contents own = read_contents(document, wanted);
    std::vector<Document> documents{document};
    for (std::size_t next = 0; own.empty() && next < documents.size(); ++next) {
        for (const std::string& path : find_extensions(workspace, documents[next])) {
            if (!seen.insert(path).second) continue;
            Contents found = read_contents(documents.emplace_back(workspace.read(path)), wanted);
            if (found.fsm) return found;
        }
    }
    return own;
}

Status choose(Console& console, const FsmSource& source, Contents& contents, Subject& subject) {
    std::vector<std::string_view> names = names_of(contents.charts);
    if (contents.fsm) names.emplace_back(contents.fsm->type);
    auto chosen = names.begin();
    if (source.machine) {
        chosen = std::find(names.begin(), names.end(), *source.machine);
        if (chosen == names.end() && contents.fsm && same_name(names.back(), *source.machine)) --chosen;
        if (chosen == names.end()) return console.fail(Status::unusable, no_such("machine", *source.machine, names));
    } else if (std::string only; !cli::choose(console, "machine", only, names)) {
        return Status::unusable;
    }
    const auto index = static_cast<std::size_t>(chosen - names.begin());
    if (index < contents.charts.size()) {
        const machine::Chart& chart = subject.chart.emplace(std::move(contents.charts[index]));
        return chart.ok() ? Status::ok : console.fail(Status::failed, chart.problems()[0].message);
    }
    const stance::Graph& graph = subject.graph.emplace(std::move(*contents.fsm));
    return graph.ok() ? Status::ok : console.fail(Status::failed, graph.error());
}

}  // namespace

Subject open_subject(Console& console, const FsmSource& source, Wanted wanted) {
    const auto workspace = open_workspace(console, source.file, source.read);
    const auto document = workspace ? read_document(console, *workspace, source.file) : std::nullopt;
    if (!workspace || !document) return {Status::unusable};
    Contents contents = read_through_extensions(*workspace, *document, wanted);
    print_findings(console, workspace->findings());

    Subject subject{print_findings(console, contents.findings), contents.document};
    if (subject.status != Status::ok) return subject;
    if (!contents.empty()) {
        subject.status = choose(console, source, contents, subject);
    } else if (wanted == Wanted::stance_graph && document->root()["machine"]) {
        subject.status = console.fail(Status::failed, code(source.file) + " has no {FSM ...} block",
                                      "a {Machine ...} has no routes; try `extkit fsm run`");
    } else {
        subject.status = console.fail(
            Status::failed,
            code(source.file) + (wanted == Wanted::either ? " has no {Machine ...} or" : " has no") +
                " {FSM ...} block",
            "a soldier's graph is in properties/human_fsm.ext; if the mod has none, add --base with the game's folder");
    }
    return subject;
}

std::string no_such(std::string_view noun, std::string_view name, std::span<const std::string_view> names) {
    constexpr std::size_t most_listed = 12;
    std::string message = "there is no " + std::string(noun) + " " + code(name);
    if (const std::string_view meant = closest(name, names); !meant.empty()) {
        message += "; did you mean " + code(meant) + "?";
    } else if (!names.empty() && names.size() <= most_listed) {
        message += ", only " + listed(names, "and");
    }
    return message;
}

bool choose_subset(Console& console, const stance::Graph& graph, const std::optional<std::string>& name,
                   std::optional<stance::SubsetId>& subset) {
    subset = graph.subset(name.value_or("default"));
    // A graph without subsets behaves as under a `default` without rules.
    if (subset || !name || same_name(*name, "default")) return true;
    console.fail(Status::unusable, no_such("subset", *name, names_of(graph.model().subsets)));
    return false;
}

void add_fsm(Command& program) {
    Command& fsm = program.add_command("fsm", "Run, search and draw statecharts and the game's stance graph");
    add_fsm_run(fsm);
    add_fsm_route(fsm);
    add_fsm_graph(fsm);
}

}  // namespace extkit::cli
