#include <algorithm>
#include <utility>

#include "base/disk.hpp"
#include "base/names.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/support/playbook.hpp"
#include "cli/support/writing.hpp"
#include "extkit/load/multitask_snapshot.hpp"
#include "report/multitask/simulation.hpp"

namespace extkit::cli {

namespace {

using namespace multitask;

struct SimulateSettings {
    std::string file;
    SchedulerOptions scheduler;
    std::optional<double> duration;
    std::optional<std::string> save;
    std::optional<std::string> resume;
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

Status refuse_snapshot(Console& console, const std::string& path, const std::string& why) {
    return console.fail(Status::failed, "cannot resume " + code(path) + ": " + why);
}

/// Reads the snapshot of `--resume`, which settles the scenario or the scene.
Status read_snapshot(SimulateSettings& settings, const Playbook& playbook, Snapshot& snapshot, Console& console) {
    const std::string& path = *settings.resume;
    const FileSystem::Contents contents = read_from_disk(path, Limits().file_bytes);
    if (!contents.error.empty())
        return console.fail(Status::unusable, "cannot open " + code(path) + ": " + contents.error);
    if (const std::string why = from_json(contents.bytes, snapshot); !why.empty())
        return refuse_snapshot(console, path, why);
    SchedulerOptions& options = settings.scheduler;
    const std::string_view scenario = snapshot.scenario();
    if (!options.scenario.empty() && options.scenario != scenario)
        return refuse_snapshot(console, path, "it is not of the scenario " + code(options.scenario));
    if (std::ranges::count(playbook.scenes, snapshot.scene(), &Scene::name) == 0)
        return refuse_snapshot(console, path,
                               "it is of the scene " + code(snapshot.scene()) + ", which the file lacks");
    if (!scenario.empty() && std::ranges::count(playbook.scenarios, scenario, &Scenario::name) == 0)
        return refuse_snapshot(console, path, "it is of the scenario " + code(scenario) + ", which the file lacks");
    if (options.scene.empty()) options.scenario = scenario;
    if (options.scene.empty() && scenario.empty()) options.scene = snapshot.scene();
    return Status::ok;
}

Status resume(Scheduler& scheduler, const Snapshot& snapshot, const SimulateSettings& settings, Console& console) {
    const Restored restored = scheduler.restore(snapshot);
    if (!restored.ok()) return refuse_snapshot(console, *settings.resume, restored.error);
    for (const std::string& change : restored.changes) console.note("since the snapshot, " + change);
    if (settings.duration.value_or(scheduler.time()) >= scheduler.time()) return Status::ok;
    return console.fail(Status::unusable,
                        "the snapshot is at " + short_number(scheduler.time()) + " s, past --duration",
                        "--duration is the time at which the run stops, counted from the start of the scenario");
}

bool is_scheduler_snapshot(std::string_view bytes) {
    Snapshot snapshot;
    return from_json(bytes, snapshot).empty();
}

std::vector<std::pair<std::string_view, ActorState>> actors_of(const Scheduler& scheduler) {
    std::vector<std::pair<std::string_view, ActorState>> actors;
    for (const std::string_view name : scheduler.actors())
        actors.emplace_back(name, scheduler.actor(name).value_or(ActorState{}));
    return actors;
}

/// Those that are portable, or no longer as the scene declares them.
std::vector<std::pair<std::string_view, ObjectState>> objects_of(const Scheduler& scheduler) {
    std::vector<std::pair<std::string_view, ObjectState>> objects;
    for (const Object& object : scheduler.scene()->objects) {
        const std::optional<ObjectState> state = scheduler.object(object.name);
        if (state && (object.portable || state->taken != object.taken || state->position != object.position))
            objects.emplace_back(object.name, *state);
    }
    return objects;
}

/// Runs a scheduler that has no error, until the time `goal` or its limit on events.
Simulation simulate(Scheduler& scheduler, double goal, std::string title) {
    Simulation simulation{
        .title = std::move(title), .start = scheduler.time(), .actors_at_start = actors_of(scheduler)};
    const std::span<const Event> events = scheduler.advance(goal - scheduler.time());
    simulation.duration = scheduler.time();
    simulation.cut_short = scheduler.time() < goal - 1e-6;
    simulation.events.assign(events.begin(), events.end());
    simulation.actors = actors_of(scheduler);
    simulation.objects = objects_of(scheduler);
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
    Snapshot snapshot;
    const Status chosen = settings.resume ? read_snapshot(settings, definition->playbook(), snapshot, console)
                                          : choose_play(settings, definition->playbook(), console);
    if (chosen != Status::ok) return chosen;
    const auto output =
        settings.save ? OutputFile::open(console, *settings.save, "snapshot", is_scheduler_snapshot) : std::nullopt;
    if (settings.save && !output) return Status::unusable;
    const SchedulerOptions& options = settings.scheduler;
    Scheduler scheduler(*definition, options);
    if (!scheduler.error().empty()) return console.fail(Status::failed, scheduler.error());
    if (const Status status = settings.resume ? resume(scheduler, snapshot, settings, console) : Status::ok;
        status != Status::ok)
        return status;

    const std::vector<Scenario>& scenarios = definition->playbook().scenarios;
    const Scenario scenario = options.scenario.empty()
                                  ? Scenario{.name = options.scene}
                                  : *std::ranges::find(scenarios, options.scenario, &Scenario::name);
    const Simulation simulation = simulate(scheduler, settings.duration.value_or(scenario.duration), scenario.name);
    console.out.write(settings.format == "json"  ? simulation_json(simulation)
                      : settings.format == "svg" ? simulation_svg(simulation)
                                                 : simulation_text(simulation, console.out.colour()));
    const Status status = report_limits(simulation, options, console);
    if (!output) return status;
    Transaction transaction;
    output->write(transaction, to_json(scheduler.save()));
    return has_errors(commit(transaction, console)) ? Status::unusable : status;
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
    command.option("--duration", "S", settings.duration, "The time at which to stop, instead of the scenario's end");
    command.option("--save", "FILE", settings.save, "Write a snapshot at the end");
    command.option("--resume", "FILE", settings.resume, "Go on from a snapshot, with its scenario and its draws");
    command.option("--search-limit", "N", settings.scheduler.search_limit,
                   "How much work one search may do (default: 10000000)");
    command.option("--event-limit", "N", settings.scheduler.event_limit,
                   "Stop after this many events (default: 1000000)");
    add_read_options(command, settings.read);
    add_format_option(command, settings.format, {"svg"});
    command.example("extkit simulate evening.ext");
    command.example("extkit simulate dinner.ext --seed 7 --format svg > dinner.svg");
    command.example("extkit simulate dinner.ext --duration 20 --save soup.json");
    command.on_run([&settings](Console& console) { return run_simulation(settings, console); });
}

}  // namespace extkit::cli
