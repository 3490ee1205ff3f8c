#include "bench/machine.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "bench/harness/allocations.hpp"
#include "bench/harness/table.hpp"
#include "extkit/document/workspace.hpp"
#include "extkit/load/machine.hpp"
#include "extkit/runtime/machine.hpp"

namespace extkit::bench {
namespace {

constexpr const char* flat = R"({Machine "flat"
    {State "a" {Enter {Do "count"}} {On "next" {To "b"}} {On "jump" {To "c"}}}
    {State "b" {Enter {Do "count"}} {On "next" {To "c"}} {On "jump" {To "d"}}}
    {State "c" {Enter {Do "count"}} {On "next" {To "d"}} {On "jump" {To "a"}}}
    {State "d" {Enter {Do "count"}} {On "next" {To "a"}} {On "jump" {To "b"}}}})";

constexpr const char* nested = R"({Machine "nested"
    {State "left" {On "jump" {To "right"}}
        {State "left_middle"
            {State "a" {Enter {Do "count"}} {On "next" {To "b"}}}
            {State "b" {Enter {Do "count"}} {On "next" {To "a"}}}}}
    {State "right" {On "jump" {To "left"}}
        {State "right_middle"
            {State "c" {Enter {Do "count"}} {On "next" {To "d"}}}
            {State "d" {Enter {Do "count"}} {On "next" {To "c"}}}}}})";

constexpr const char* guarded = R"({Machine "guard" {Var "armour" 0} {Event "hit" {Field "damage" 0}}
    {State "a" {Enter {Do "count"}} {On "hit" {If "event.damage > armour"} {To "c"}} {On "hit" {To "b"}}}
    {State "b" {Enter {Do "count"}} {On "hit" {If "event.damage > armour"} {To "d"}} {On "hit" {To "c"}}}
    {State "c" {Enter {Do "count"}} {On "hit" {If "event.damage > armour"} {To "a"}} {On "hit" {To "d"}}}
    {State "d" {Enter {Do "count"}} {On "hit" {If "event.damage > armour"} {To "b"}} {On "hit" {To "a"}}}})";

template <typename SendMix>
void time_machine(benchmark::State& state, machine::Instance& instance, SendMix send_mix) {
    instance.start();
    std::size_t entries = 0;
    instance.on_call([&](const machine::Call& /*call*/) { ++entries; });
    std::size_t allocations = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const std::size_t before = allocations_so_far();
        send_mix();
        allocations += allocations_so_far() - before;
    }
    state.counters["allocations"] = static_cast<double>(allocations);
    finish_machine(state, entries);
}

void send_all(benchmark::State& state, const char* text) {
    const machine::Chart chart(load_machines(read_text(text)).value.at(0));
    const std::array ids = {chart.event("next"), chart.event("jump")};
    machine::Instance instance(chart);
    const std::vector<Signal>& all = event_mix();
    time_machine(state, instance, [&] {
        for (const Signal signal : all) instance.send(ids[static_cast<std::size_t>(signal)]);
    });
}

void send_hits(benchmark::State& state) {
    const machine::Chart chart(load_machines(read_text(guarded)).value.at(0));
    const machine::EventId hit = chart.event("hit");
    machine::Instance instance(chart);
    instance.set("armour", armour);
    const std::vector<double>& all = damage_mix();
    time_machine(state, instance, [&] {
        for (const double damage : all) instance.send(hit, {damage});
    });
}

BENCHMARK_CAPTURE(send_all, flat, flat)->Name("machine/flat/extkit");
BENCHMARK_CAPTURE(send_all, nested, nested)->Name("machine/nested/extkit");
BENCHMARK(send_hits)->Name("machine/guard/extkit");

std::vector<Row> rows_of(const std::string& chart) {
    const std::string work = "Machine event, " + chart;
    const std::string name = "machine/" + chart;
    return {
        {work, name + "/extkit", name + "/qt", "Qt SCXML", Measure::rate, 100},
        {work, name + "/extkit", name + "/msm", "Boost.MSM", Measure::rate, 0.5},
        {.work = work + ", allocations", .benchmark = name + "/extkit", .measure = Measure::allocations, .at_most = 0}};
}

const Rows flat_rows(rows_of("flat"));
const Rows nested_rows(rows_of("nested"));
const Rows guard_rows({{"Machine event, guard and payload", "machine/guard/extkit", "machine/guard/msm", "Boost.MSM",
                        Measure::rate, 0.5},
                       {.work = "Machine event, guard and payload, allocations",
                        .benchmark = "machine/guard/extkit",
                        .measure = Measure::allocations,
                        .at_most = 0}});

}  // namespace

const std::vector<Signal>& event_mix() {
    static const std::vector<Signal> all = [] {
        std::mt19937 random(1);
        std::vector<Signal> drawn(256);
        std::ranges::generate(drawn, [&] { return random() % 2 == 0 ? Signal::next : Signal::jump; });
        return drawn;
    }();
    return all;
}

const std::vector<double>& damage_mix() {
    static const std::vector<double> all = [] {
        std::mt19937 random(1);
        std::vector<double> drawn(event_mix().size());
        std::ranges::generate(drawn, [&] { return static_cast<double>(random() % 100); });
        return drawn;
    }();
    return all;
}

void finish_machine(benchmark::State& state, std::size_t entries) {
    state.counters["items"] = static_cast<double>(event_mix().size());
    if (entries != event_mix().size() * static_cast<std::size_t>(state.iterations()))
        state.SkipWithError("the machine did not enter one leaf for each event");
}

}  // namespace extkit::bench
