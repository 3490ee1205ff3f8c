#include "extkit/load/playbook.hpp"

#include <array>
#include <cmath>

#include "extkit/runtime/multitask_scheduler.hpp"
#include "extkit/runtime/multitask_solver.hpp"
#include "fuzz/targets/support.hpp"
#include "fuzz/targets/targets.hpp"

namespace extkit::fuzz {
namespace {

using namespace multitask;

constexpr std::size_t small_search = 20'000;

void solve(const Definition& definition, Random random) {
    Solver solver(definition, {.search_limit = small_search});
    const std::size_t count = definition.playbook().interactions.size();
    for (int i = 0; i < 3 && count > 0; ++i) {
        const std::array<InteractionId, 2> pair = {random.below(count), random.below(count)};
        const Verdict quick = solver.fits(pair);
        const Answer answer = solver.explain(pair);
        if (quick == Verdict::undecided || answer.verdict == Verdict::undecided) continue;
        require(quick == answer.verdict, "the quick answer is the explained one");
        require(answer.witness.has_value() == (quick == Verdict::compatible), "what fits has a witness");
        if (!answer.witness) continue;
        const Witness& witness = *answer.witness;
        require(std::isfinite(witness.position.x + witness.position.y + witness.heading), "a witness is somewhere");
    }
}

void meddle(Scheduler& scheduler, const Playbook& playbook, Random& random) {
    const Scene& scene = *scheduler.scene();
    if (scene.actors.empty() || playbook.interactions.empty()) return;
    const std::string& actor = scene.actors[random.below(scene.actors.size())].name;
    const std::string& interaction = playbook.interactions[random.below(playbook.interactions.size())].name;
    if (random.below(3) == 0) {
        scheduler.cancel(actor, interaction);
    } else {
        scheduler.queue(actor, interaction);
    }
    if (!scene.objects.empty() && random.below(4) == 0)
        scheduler.move(scene.objects[random.below(scene.objects.size())].name, {random.below(6) * 1.0, 2}, 90);
}

void schedule(const Definition& definition, Random random) {
    const Playbook& playbook = definition.playbook();
    Scheduler scheduler(definition, {.scenario = playbook.scenarios.empty() ? "" : playbook.scenarios.front().name,
                                     .search_limit = small_search,
                                     .event_limit = 100});
    if (!scheduler.error().empty()) return require(scheduler.advance(1).empty(), "a refused scheduler does nothing");
    double last = 0;
    for (int i = 0; i < 6; ++i) {
        for (const Event& event : scheduler.advance(4)) {
            require(event.time >= last && std::isfinite(event.time + event.duration), "events come in finite order");
            last = event.time;
        }
        meddle(scheduler, playbook, random);
    }
    const Restored restored = scheduler.restore(scheduler.save());
    require(restored.ok() && restored.changes.empty(), "a scheduler takes its own snapshot");
    for (const Stall& stall : scheduler.stalls()) require(!stall.message.empty(), "a stall says why");
}

}  // namespace

void fuzz_playbook(std::string_view input) {
    auto loaded = load_playbook(read_small(input));
    require_printable(loaded.findings);
    const Definition definition(std::move(loaded.value));
    require(definition.ok() || !loaded.ok(), "a playbook that loads makes a definition");
    solve(definition, Random(input));
    schedule(definition, Random(input));
}

}  // namespace extkit::fuzz
