#include "report/machine/route.hpp"

#include "base/names.hpp"
#include "cli/fsm/fsm.hpp"
#include "cli/support/reading.hpp"

namespace extkit::cli {
namespace {

struct RouteSettings {
    FsmSource source;
    std::string from;
    std::string request;
    std::optional<std::string> subset;
};

Status route(Console& console, const RouteSettings& settings) {
    const Subject subject = open_subject(console, settings.source, Wanted::stance_graph);
    if (subject.status != Status::ok || !subject.graph) return subject.status;
    const stance::Graph& graph = *subject.graph;
    const auto from = graph.state(settings.from);
    if (!from) return console.fail(Status::unusable, no_such("state", settings.from, names_of(graph.model().states)));
    const auto request = graph.request(settings.request);
    if (!request) {
        return console.fail(Status::unusable, no_such("request", settings.request, names_of(graph.model().requests)),
                            "`extkit fsm graph FILE --format json` lists the requests");
    }
    stance::Errand errand{*from, *request};
    if (!choose_subset(console, graph, settings.subset, errand.subset)) return Status::unusable;

    console.out.write(settings.source.format == "json"
                          ? route_json(graph, errand, subject.document)
                          : route_text(graph, errand, subject.document, console.out.colour()));
    return graph.route(errand) ? Status::ok : Status::failed;
}

}  // namespace

void add_fsm_route(Command& fsm) {
    Command& command = fsm.add_command("route", "Find the stances that serve a request, or what blocks it");
    auto& settings = command.settings<RouteSettings>();
    command.argument("FILE", settings.source.file, "A file with an {FSM ...}, such as human_fsm.ext");
    command.option("--from", "STATE", settings.from, "Where the unit is").required();
    command.option("--request", "NAME", settings.request, "What is asked of it").required();
    command.option("--subset", "NAME", settings.subset, "Such as with_weapon (default: `default`, for empty hands)");
    add_read_options(command, settings.source.read);
    add_format_option(command, settings.source.format);
    command.example("extkit fsm route human_fsm.ext --from stand --request fire --subset with_weapon");
    command.on_run([&settings](Console& console) { return route(console, settings); });
}

}  // namespace extkit::cli
