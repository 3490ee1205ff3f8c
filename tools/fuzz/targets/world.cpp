#include <cmath>
#include <string>

#include "extkit/load/multitask_snapshot.hpp"
#include "extkit/load/playbook.hpp"
#include "extkit/runtime/multitask_scheduler.hpp"
#include "fuzz/targets/support.hpp"
#include "fuzz/targets/targets.hpp"

namespace extkit::fuzz {
namespace {

/// The seeds are snapshots of this.
constexpr std::string_view small_household = R"(
{Postures {Change stand sit 1} {Change sit stand 1}}
{Interaction read {Slot seat} {Posture sit} {Hold book both} {Repeat 2 {Step page 2}} {End {Step shut 1 {Put shelf}}}}
{Interaction hum {Loop {Step la 1 {Cooldown 3}} {Step lo 1 {Set self mood good}}}}
{Interaction tidy {Circle shelf 1} {Requires self mood good} {Repeat 1 {Step lift 1 {Take shelf}}}}
{Interaction greet {Urgent} {Circle person 1} {Sight person} {Repeat 1 {Step wave 1}}}
{Machine mind {Var n 0} {State busy {Enter {Do queue read}} {After 9 {Set n "n + 1"} {To busy}}}}
{Scene home {Floor 0 0 8 6} {Wall 4 0 4 4}
    {Object chair {Position 1 1} {Slot seat 0 0}} {Object book {Position 6 1} {Portable}} {Object shelf {Position 2 5} {Surface 2}}
    {Actor ann {Tag person} {Position 2 2} {Brain mind}} {Actor bob {Tag person} {Position 7 5} {Imposes {Posture stand sit}}}}
{Scenario day {Queue bob hum tidy read} {At 12 {Queue bob greet {Target person ann}}} {At 30 {Cancel bob hum}}})";

void run_on(multitask::Scheduler& scheduler, Random& random) {
    double last = scheduler.time();
    for (int i = 0; i < 6; ++i) {
        for (const multitask::Event& event : scheduler.advance(3)) {
            require(event.time >= last && std::isfinite(event.time + event.duration), "events come in finite order");
            last = event.time;
        }
        const auto names = random.below(2) == 0 ? scheduler.actors() : scheduler.objects();
        if (names.empty()) continue;
        const std::string_view name = names[random.below(names.size())];
        if (random.below(4) == 0) scheduler.remove(name);
        if (random.below(4) == 0) scheduler.add_wall({4, 4}, {4, 6});
        if (random.below(2) == 0) scheduler.queue(name, "greet");
    }
    for (const multitask::Stall& stall : scheduler.stalls()) require(!stall.message.empty(), "a stall says why");
}

}  // namespace

void fuzz_world(std::string_view input) {
    static const multitask::Definition definition(load_playbook(read_small(small_household)).value);
    require(definition.ok(), "the household loads");
    multitask::Snapshot snapshot;
    if (const std::string error = from_json(input, snapshot); !error.empty()) return require_text(error);
    const std::string written = to_json(snapshot);
    require(from_json(written, snapshot).empty() && to_json(snapshot) == written, "what is accepted survives as JSON");

    multitask::Scheduler scheduler(definition, {.search_limit = 20'000, .event_limit = 200});
    if (!scheduler.restore(snapshot).ok()) return require(scheduler.time() == 0, "a refusal changes nothing");
    Random random(input);
    run_on(scheduler, random);
    require(!to_json(scheduler.save()).empty(), "what runs can be saved");
}

}  // namespace extkit::fuzz
