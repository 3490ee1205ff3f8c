#include <algorithm>
#include <utility>

#include "base/names.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/playbook.hpp"
#include "report/multitask/simulation.hpp"

namespace extkit::cli {

namespace {

using namespace multitask;

struct SimulateSettings {
    std::string file;
    SchedulerOptions scheduler;
    std::optional<double> duration;
    ReadOptions read;
    std::string format;
};

/// Settles the scenario or, in a file that has none, the scene.
Status choose_play(SimulateSettings& settings, const Playbook& playbook, Console& console) {
    SchedulerOptions& options = settings.scheduler;
    if (playbook.scenes.empty()) {
        return console.fail(Status::failed, code(settings.file) + " has no scene",
                            "add a {Scene ...} with an {Actor ...}, and a {Scenario ...} that queues interactions");
    }
    if (options.scene.empty() && !choose(console, "scenario", options.scenario, names_of(playbook.scenarios)))
        return Status::unusable;
    if (options.scenario.empty() && !choose(console, "scene", options.scene, names_of(playbook.scenes)))
        return Status::unusable;
    return Status::ok;
}

/// Runs a scheduler that has no error, until the time or its limit on events runs out.
Simulation simulate(Scheduler& scheduler, double duration, std::string title) {
    const double goal = scheduler.time() + duration;
    const std::span<const Event> events = scheduler.advance(duration);
    Simulation simulation{
        std::move(title), scheduler.time(), scheduler.time() < goal - 1e-6, {events.begin(), events.end()}};
    for (const Actor& actor : scheduler.scene()->actors) {
        simulation.actors.emplace_back(actor.name, scheduler.actor(actor.name).value_or(ActorState{}));
    }
    simulation.stalls = scheduler.stalls();
    simulation.search_cut_short = scheduler.searches_cut_short() > 0;
    simulation.crowded = std::ranges::any_of(simulation.events, [](const Event& event) {
        return event.kind == EventKind::wait && std::ranges::count(event.because, Cause::limit, &Reason::cause) > 0;
    });
    return simulation;
}

/// Names each limit that the run reached, and gives the status of the run.
Status report_limits(const Simulation& simulation, const SchedulerOptions& options, Console& console) {
    Status status = simulation.stalls.empty() ? Status::ok : Status::failed;
    if (simulation.cut_short) {
        status = console.fail(Status::failed,
                              "stopped at " + short_number(simulation.duration) + " s, at the limit of " +
                                  counted(options.event_limit, "event"),
                              "shorten the run with --duration, or raise --event-limit");
    }
    if (simulation.search_cut_short) {
        status = console.fail(Status::failed,
                              "a search reached its limit of " + std::to_string(options.search_limit) +
                                  ", so an actor may have missed a plan or taken a worse one",
                              "raise it with --search-limit, or use fewer alternatives");
    }
    if (simulation.crowded) {
        status = console.fail(Status::failed, "an actor reached the limit on active interactions, so a request waited",
                              "end some interactions before others start");
    }
    return status;
}

Status run_simulation(SimulateSettings& settings, Console& console) {
    constexpr double longest_duration = 1e9;
    if (settings.duration && (*settings.duration < 0 || *settings.duration > longest_duration)) {
        return console.fail(Status::unusable, "--duration must be from 0 to 1000000000 seconds");
    }
    const std::optional<Document> document = read_document(console, settings.file, settings.read);
    if (!document) return Status::unusable;
    const std::optional<Definition> definition = load_definition(console, *document);
    if (!definition) return Status::failed;
    if (const Status status = choose_play(settings, definition->playbook(), console); status != Status::ok)
        return status;
    const SchedulerOptions& options = settings.scheduler;
    Scheduler scheduler(*definition, options);
    if (!scheduler.error().empty()) return console.fail(Status::failed, scheduler.error());

    const std::vector<Scenario>& scenarios = definition->playbook().scenarios;
    const Scenario scenario = options.scenario.empty()
                                  ? Scenario{.name = options.scene}
                                  : *std::ranges::find(scenarios, options.scenario, &Scenario::name);
    const Simulation simulation = simulate(scheduler, settings.duration.value_or(scenario.duration), scenario.name);
    console.out.write(settings.format == "json"  ? simulation_json(simulation)
                      : settings.format == "svg" ? simulation_svg(simulation)
                                                 : simulation_text(simulation, console.out.colour()));
    return report_limits(simulation, options, console);
}

}  // namespace

void add_simulate(Command& program) {
    Command& command = program.add_command("simulate", "Run a scenario and show what each actor does, and why");
    command.describe(
        "Every wait, failure and forced end comes with its reason. As SVG it is a timeline with a lane for each "
        "interaction. The status is 1 if actors block each other for ever, or the run reaches a limit.");
    auto& settings = command.settings<SimulateSettings>();
    command.argument("FILE", settings.file, "The file with the scenario");
    command.option("--scenario", "NAME", settings.scheduler.scenario, "The scenario, if the file has several");
    command
        .option("--scene", "NAME", settings.scheduler.scene,
                "Run a scene with no orders but those of its actors' brains")
        .excludes("--scenario");
    command.option("--seed", "N", settings.scheduler.seed, "Seeds the draws of loops (default: 0)");
    command.option("--duration", "S", settings.duration, "Seconds to run, instead of the scenario's own");
    command.option("--search-limit", "N", settings.scheduler.search_limit,
                   "How much work one search may do (default: 10000000)");
    command.option("--event-limit", "N", settings.scheduler.event_limit,
                   "Stop after this many events (default: 1000000)");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format, {"svg"});
    command.example("extkit simulate evening.ext");
    command.example("extkit simulate dinner.ext --seed 7 --format svg > dinner.svg");
    command.on_run([&settings](Console& console) { return run_simulation(settings, console); });
}

}  // namespace extkit::cli
