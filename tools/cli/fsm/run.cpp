#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "cli/fsm/session.hpp"
#include "cli/support/reading.hpp"
#include "cli/support/writing.hpp"
#include "extkit/load/snapshot.hpp"

namespace extkit::cli {
namespace {

struct RunSettings {
    FsmSource source;
    std::vector<std::string> inputs;
    std::optional<std::string> script;
    std::optional<std::string> save;
    std::optional<std::string> resume;
    std::optional<std::string> from;
    std::optional<std::string> subset;
    std::optional<std::uint64_t> seed;
    bool interactive = false;
    bool stepwise = false;
};

/// A script or a snapshot. Nothing, after saying why, if it cannot be read.
std::optional<std::string> read_side_file(Console& console, const std::string& path) {
    if (path == "-") return read_input(console);
    FileSystem::Contents contents = read_from_disk(path, Limits().file_bytes);
    if (contents.error.empty()) return std::move(contents.bytes);
    console.fail(Status::unusable, "cannot open " + code(path) + ": " + contents.error);
    return std::nullopt;
}

/// Adds the lines of a script. False, after saying why, if one is wrong.
bool add_script(Console& console, const Player& player, const std::string& path, std::vector<std::string>& inputs) {
    const auto bytes = read_side_file(console, path);
    if (!bytes) return false;
    const std::string text = to_utf8(*bytes);
    std::string_view rest = std::string_view(text).substr(text.starts_with(utf8_mark) ? utf8_mark.size() : 0);
    for (std::size_t number = 1; !rest.empty(); ++number) {
        const std::size_t length = std::min(rest.find('\n'), rest.size() - 1) + 1;
        const std::string_view line = trim(rest.substr(0, length));
        rest.remove_prefix(length);
        if (line.empty() || line[0] == ';' || line[0] == '#') continue;
        if (const std::string input_error = player.input_error(line); !input_error.empty()) {
            console.fail(Status::unusable, fmt::format("{}:{}: {}", path, number, input_error));
            return false;
        }
        inputs.emplace_back(line);
    }
    return true;
}

/// Returns all the inputs. Each is validated before any is fed.
std::optional<std::vector<std::string>> gather_inputs(Console& console, const Player& player,
                                                      const RunSettings& settings) {
    std::vector<std::string> inputs;
    if (settings.script && !add_script(console, player, *settings.script, inputs)) return std::nullopt;
    for (const std::string& input : settings.inputs) {
        if (const std::string input_error = player.input_error(input); !input_error.empty()) {
            console.fail(Status::unusable, input_error);
            return std::nullopt;
        }
        inputs.push_back(input);
    }
    return inputs;
}

/// Null, after saying why, if the options do not fit the machine.
std::unique_ptr<Player> make_player(Console& console, const Subject& subject, const RunSettings& settings) {
    if (subject.chart) {
        if (!settings.from && !settings.subset && !settings.stepwise)
            return chart_player(*subject.chart, subject.document, console, settings.seed.value_or(0));
        console.fail(Status::unusable, "--from, --subset and --step are for an {FSM ...}, not a {Machine ...}");
    }
    if (!subject.graph) return nullptr;
    if (settings.seed) {
        console.fail(Status::unusable, "--seed is for a {Machine ...}, not an {FSM ...}");
        return nullptr;
    }
    const stance::Graph& graph = *subject.graph;
    StanceOptions options{.stepwise = settings.stepwise};
    if (!choose_subset(console, graph, settings.subset, options.subset)) return nullptr;
    if (settings.from) options.from = graph.state(*settings.from);
    if (settings.from && !options.from) {
        console.fail(Status::unusable, no_such("state", *settings.from, names_of(graph.model().states)));
        return nullptr;
    }
    return stance_player(graph, options);
}

Status begin(Console& console, Player& player, const RunSettings& settings) {
    if (!settings.resume) {
        player.start();
        return Status::ok;
    }
    const auto snapshot = read_side_file(console, *settings.resume);
    if (!snapshot) return Status::unusable;
    const std::string refusal = player.resume(*snapshot);
    return refusal.empty() ? Status::ok
                           : console.fail(Status::failed, "cannot resume " + code(*settings.resume) + ": " + refusal);
}

bool is_snapshot(std::string_view bytes) {
    machine::Snapshot of_chart;
    stance::Snapshot of_stances;
    return from_json(bytes, of_chart).empty() || from_json(bytes, of_stances).empty();
}

Status save(Console& console, const Player& player, const OutputFile& file) {
    Transaction transaction;
    file.write(transaction, player.snapshot());
    return has_errors(commit(transaction, console)) ? Status::unusable : Status::ok;
}

/// Ends a run that never began. A script that asked for JSON still gets some.
Status give_up(Console& console, const RunSettings& settings, Status status) {
    if (status == Status::failed && settings.source.format == "json") console.out.write("{\"steps\": []}\n");
    return status;
}

Status run_machine(Console& console, const RunSettings& settings) {
    const Subject subject = open_subject(console, settings.source, Wanted::either);
    if (subject.status != Status::ok) return give_up(console, settings, subject.status);
    if (subject.graph && !subject.graph->model().start) {
        return give_up(console, settings, console.fail(Status::failed, "this FSM has no `Start`, so it cannot run"));
    }
    const auto player = make_player(console, subject, settings);
    const auto inputs = player ? gather_inputs(console, *player, settings) : std::nullopt;
    if (!inputs) return Status::unusable;
    const auto output =
        settings.save ? OutputFile::open(console, *settings.save, "snapshot", is_snapshot) : std::nullopt;
    if (settings.save && !output) return Status::unusable;
    if (const Status status = begin(console, *player, settings); status != Status::ok)
        return give_up(console, settings, status);

    const bool as_json = settings.source.format == "json";
    Session session(console, *player, as_json);
    session.show(std::nullopt, settings.resume ? "resume at " + player->moment(player->time()) : "start");
    for (const std::string& input : *inputs) {
        if (player->failure()) break;
        player->feed(input);
        session.show(input, input);
    }
    const bool unscripted = settings.inputs.empty() && !settings.script;
    if (settings.interactive || (unscripted && !as_json && console.out.is_terminal())) session.run_interactively();
    const Status status = session.finish();
    return status == Status::ok && output ? save(console, *player, *output) : status;
}

}  // namespace

void add_fsm_run(Command& fsm) {
    Command& command = fsm.add_command("run", "Feed a machine events and show its exits, actions and entries");
    auto& settings = command.settings<RunSettings>();
    command.describe(
        "For a {Machine ...}, an input is an event, hit:damage=30 for one with fields, +10 to let ten seconds pass, "
        "lives=2 to set a variable, or can_see()=true to give the answer of a function. Commas join several values.");
    command.describe(
        "For an {FSM ...}, it is a request, down,fire for two at once, ~fire to withdraw one, +3 for three "
        "updates, or subset=with_weapon.");
    command.describe("With no input on a terminal, it asks for them one by one.");
    command.argument("FILE", settings.source.file, "A file with a {Machine ...} or an {FSM ...}");
    command.argument("INPUT", settings.inputs, "What happens, in order").required(false);
    command.option("--machine", "NAME", settings.source.machine, "Which one, if the file has several");
    command.option("--script", "FILE", settings.script, "Inputs to take first, one a line; - is standard input");
    command.flag("--interactive", settings.interactive, "Ask for more inputs after those given");
    command.option("--save", "FILE", settings.save, "Write a snapshot at the end");
    command.option("--resume", "FILE", settings.resume, "Go on from a snapshot instead of starting");
    command.option("--seed", "N", settings.seed, "Where random() starts").excludes("--resume");
    command.option("--from", "STATE", settings.from, "The stance to start in").excludes("--resume");
    command.option("--subset", "NAME", settings.subset, "The subset of stances to start with").excludes("--resume");
    command.flag("--step", settings.stepwise, "Let each stance last one update, so that a route can be cut short");
    add_read_options(command, settings.source.read);
    add_format_option(command, settings.source.format);
    command.example("extkit fsm run game.ext +40 new_game pause --save paused.json");
    command.example("extkit fsm run human_fsm.ext --subset with_weapon down fire dead");
    command.on_run([&settings](Console& console) { return run_machine(console, settings); });
}

}  // namespace extkit::cli
