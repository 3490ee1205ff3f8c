// Statecharts and stance graphs, their expressions and their snapshots.

#include <cmath>
#include <string>
#include <vector>

#include "extkit/load/machine.hpp"
#include "extkit/load/snapshot.hpp"
#include "extkit/load/stance.hpp"
#include "extkit/report/state_graph.hpp"
#include "extkit/runtime/machine.hpp"
#include "fuzz/targets/support.hpp"
#include "fuzz/targets/targets.hpp"

namespace extkit::fuzz {
namespace {

constexpr int inputs_per_run = 24;
constexpr machine::Limits small_run = {.steps = 100, .work = 2000, .queued = 100};

constexpr std::string_view fixed_models = R"x(
{Machine "m" {Var "lives" 3} {Var "hero" "Ann"} {Var "hard" false}
    {Event "bell" {Field "strokes" 1} {Field "tower" "north"}} {Function "can_see" false} {Function "name" "Bob"}
    {State "game" {After 1 {Send "bell" {Delay 30} {Id "b"}}} {After 10 {To "over"}} {On "pause" {Push "menu"}}
        {On "bell" {When "event.strokes > random()" {Set "hero" "event.tower"}}} {After {Value "lives * 2"} {Raise "bell"}}
        {State "one" {On "next" {To "two"}}} {State "two" {On "next" {To "both"}}} {History "back"}
        {Parallel "both" {State "left" {State "a" {After 2 {To "b"}}} {State "b"}} {State "right"}}}
    {State "menu" {On "pause" {Pop}} {On "quit" {Reset "back"}}}
    {Final "over"}}
{FSM "human" {Split 1} {Start "stand"}
    {Request "down" {priority 4}} {Request "stop" {priority 3} {switch "gait" 0}}
    {Request "move" {priority 2} {duration 2} {exit "stop"} {switch "gait" 1}}
    {State "stand" {split "still"} {to "walk"} {to "kneel"} {tag "stop"}}
    {State "walk" {split "stride"} {to "stand"} {tag "move"}}
    {State "kneel" {transit "lie"} {tag "low"}} {State "lie" {to "stand"} {tag "down"}}
    {subset "default"} {subset "tall" {disable "low"}} {switch "gait" {split 0 "still" "stride"}}})x";

machine::Machine fixed_machine() {
    static const auto loaded = load_machines(read_small(fixed_models));
    require(loaded.ok(), "the fixed machine loads");
    return loaded.value.at(0);
}

stance::Fsm fixed_stances() {
    static const auto loaded = load_stances(read_small(fixed_models));
    require(loaded.ok(), "the fixed stance graph loads");
    return loaded.value.value();
}

template <typename Snapshot>
Snapshot through_json(const Snapshot& snapshot) {
    const std::string json = to_json(snapshot);
    require_text(json);
    Snapshot read;
    require(from_json(json, read).empty() && to_json(read) == json, "a snapshot survives as JSON");
    return read;
}

template <typename Graph>
void draw(const Graph& graph) {
    for (const auto format : {GraphFormat::dot, GraphFormat::mermaid, GraphFormat::json, GraphFormat::cpp})
        require_text(write_graph(graph, {.format = format}));
    require_text(write_graph(graph, {.around = 0}));
}

void send_any(machine::Instance& instance, Random& random) {
    const machine::EventId event = random.below(instance.chart().events().size());
    std::vector<machine::Value> values;
    for (const machine::Variable& field : instance.chart().fields(event)) {
        if (random.below(4) == 0) break;
        values.push_back(field.value);
        if (auto* number = std::get_if<double>(&values.back())) *number = random.below(5) * 0.5;
        if (auto* truth = std::get_if<bool>(&values.back())) *truth = random.below(2) == 0;
    }
    require(instance.send(event, values) != machine::Sent::bad_field,
            "an event takes values of the types of its fields");
}

void play(machine::Instance& instance, Random& random) {
    for (int i = 0; i < inputs_per_run; ++i) {
        if (random.below(3) == 0) {
            instance.advance(machine::from_seconds(random.below(40) * 0.25));
        } else {
            send_any(instance, random);
        }
    }
    for (const machine::Value& value : instance.variables()) {
        if (const auto* number = std::get_if<double>(&value)) require(std::isfinite(*number), "variables stay finite");
    }
}

/// A restored instance with tracing takes other paths through the runtime than the plain one that was saved.
void play_and_resume(machine::Instance& instance, Random random) {
    play(instance, random);
    const auto saved = instance.save();
    if (!saved) return;
    machine::Instance resumed(instance.chart(), small_run);
    resumed.on_trace([](const machine::Trace&) {});
    require(resumed.restore(through_json(*saved)).ok(), "a machine takes its own snapshot");

    Random same = random;
    play(instance, random);
    play(resumed, same);
    const auto first = instance.save();
    const auto second = resumed.save();
    require(!first || !second || to_json(*first) == to_json(*second), "a restored machine goes on in the same way");
}

void play(stance::Arbiter& arbiter, Random random) {
    const stance::Fsm& model = arbiter.graph().model();
    for (int i = 0; i < inputs_per_run; ++i) {
        // One in each range is an id that the graph lacks.
        arbiter.raise(random.below(model.requests.size() + 1));
        if (random.below(8) == 0) arbiter.withdraw(random.below(model.requests.size() + 1));
        if (random.below(8) == 0) arbiter.set_subset(random.below(model.subsets.size() + 1));
        if (random.below(8) == 0) arbiter.settle();
        arbiter.update(random.below(2) == 0);
    }
    if (!arbiter.ok()) return;
    stance::Arbiter resumed(arbiter.graph());
    require(resumed.restore(through_json(arbiter.save())).ok(), "an arbiter takes its own snapshot");
}

}  // namespace

void fuzz_machine(std::string_view input) {
    auto loaded = load_machines(read_small(input));
    require_printable(loaded.findings);
    for (machine::Machine& model : loaded.value) {
        const machine::Chart chart(std::move(model));
        require(chart.ok() || !loaded.ok(), "a machine that loads makes a chart");
        draw(chart);
        machine::Instance instance(chart, small_run);
        instance.start();
        if (chart.ok()) play_and_resume(instance, Random(input));
    }
}

void fuzz_stance(std::string_view input) {
    auto loaded = load_stances(read_small(input));
    require_printable(loaded.findings);
    if (!loaded.value) return;
    const stance::Graph graph(std::move(*loaded.value));
    draw(graph);
    stance::Arbiter arbiter(graph);
    Random random(input);
    play(arbiter, random);

    const stance::Fsm& model = graph.model();
    if (!graph.ok() || model.states.empty() || model.requests.empty()) return;
    for (int i = 0; i < inputs_per_run; ++i) {
        stance::Errand errand = {random.below(model.states.size()), random.below(model.requests.size()), {}};
        if (!model.subsets.empty()) errand.subset = random.below(model.subsets.size());
        require(graph.route(errand).has_value() != graph.blockage(errand).has_value(), "there is a route or a reason");
    }
}

void fuzz_expression(std::string_view input) {
    const machine::ParsedExpression parsed = machine::parse_expression(input);
    require(parsed.error.empty() != parsed.expression.terms.empty(), "an expression has terms or an error");
    require(std::size_t{parsed.offset} + parsed.length <= input.size(), "an error lies within the expression");
    if (!parsed.error.empty()) return;

    // Its type decides which of the variables, if any, can take it.
    for (const char* variable : {"lives", "hero", "hard"}) {
        machine::Machine model = fixed_machine();
        model.states.front().enter.push_back(
            {.kind = machine::Action::Kind::set, .name = variable, .value = parsed.expression});
        machine::Instance instance(machine::Chart(std::move(model)), small_run);
        instance.start();
        Random random(input);
        if (instance.chart().ok()) play(instance, random);
    }
}

void fuzz_snapshot(std::string_view input) {
    static const machine::Chart chart(fixed_machine());
    static const stance::Graph graph(fixed_stances());
    if (machine::Snapshot snapshot; from_json(input, snapshot).empty()) {
        machine::Instance instance(chart, small_run);
        if (instance.restore(through_json(snapshot)).ok()) play_and_resume(instance, Random(input));
    }
    if (stance::Snapshot snapshot; from_json(input, snapshot).empty()) {
        stance::Arbiter arbiter(graph);
        if (arbiter.restore(through_json(snapshot)).ok()) play(arbiter, Random(input));
    }
}

}  // namespace extkit::fuzz
