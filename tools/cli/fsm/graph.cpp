#include "base/names.hpp"
#include "cli/fsm/fsm.hpp"
#include "cli/support/reading.hpp"
#include "extkit/report/state_graph.hpp"

namespace extkit::cli {
namespace {

struct GraphSettings {
    FsmSource source;
    std::optional<std::string> around;
    std::optional<std::string> subset;
    unsigned depth = 1;
};

template <typename Machine>
Status draw(Console& console, const Machine& machine, const GraphSettings& settings, GraphOptions options) {
    for (const GraphFormat format : {GraphFormat::mermaid, GraphFormat::json, GraphFormat::cpp}) {
        if (settings.source.format == to_string(format)) options.format = format;
    }
    if (settings.around) {
        options.around = machine.state(*settings.around);
        if (!options.around) {
            return console.fail(Status::unusable, no_such("state", *settings.around, names_of(machine.model().states)));
        }
    }
    console.out.write(write_graph(machine, options));
    return Status::ok;
}

Status graph(Console& console, const GraphSettings& settings) {
    const Subject subject = open_subject(console, settings.source, Wanted::either);
    if (subject.status != Status::ok) return subject.status;
    GraphOptions options{.depth = settings.depth};
    if (subject.graph) {
        if (settings.subset && !choose_subset(console, *subject.graph, settings.subset, options.subset))
            return Status::unusable;
        return draw(console, *subject.graph, settings, options);
    }
    if (settings.subset || !subject.chart)
        return console.fail(Status::unusable, "--subset is for an {FSM ...}, not a {Machine ...}");
    return draw(console, *subject.chart, settings, options);
}

}  // namespace

void add_fsm_graph(Command& fsm) {
    Command& command = fsm.add_command("graph", "Draw a machine, or export it as JSON or as C++ enums");
    auto& settings = command.settings<GraphSettings>();
    command.describe(
        "The text format is DOT, for Graphviz. A soldier's whole graph is too large to read, so use --around.");
    command.argument("FILE", settings.source.file, "A file with a {Machine ...} or an {FSM ...}");
    command.option("--machine", "NAME", settings.source.machine, "Which one, if the file has several");
    command.option("--around", "STATE", settings.around, "Show only this state and its neighbours");
    command.option("--depth", "N", settings.depth, "How many edges away a neighbour may be (default 1)");
    command.option("--subset", "NAME", settings.subset, "Grey out the stances that this subset disables");
    add_read_options(command, settings.source.read);
    add_format_option(command, settings.source.format, {"dot", "mermaid", "cpp"});
    command.example("extkit fsm graph game.ext | dot -Tsvg -o game.svg");
    command.example("extkit fsm graph human_fsm.ext --around squat --format mermaid");
    command.on_run([&settings](Console& console) { return graph(console, settings); });
}

}  // namespace extkit::cli
