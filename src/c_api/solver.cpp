#include <utility>

#include "c_api/boundary.hpp"
#include "c_api/keeper.hpp"
#include "c_api/playbook.hpp"
#include "extkit/runtime/multitask_solver.hpp"

struct extkit_solver {
    extkit::multitask::Definition definition;
    extkit::multitask::Solver value;
    std::vector<extkit::multitask::InteractionId> asked;
    extkit::c_api::Keeper answer;
};

namespace extkit::c_api {
namespace {

bool take_interactions(extkit_solver& solver, const char* const* names, std::uint32_t count) {
    if (names == nullptr && count > 0) return fail("`interactions` is null");
    solver.asked.clear();
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto id = solver.definition.find(text_of(names[i]));
        if (!id) return fail_to_find("interaction", names[i]);
        solver.asked.push_back(*id);
    }
    return true;
}

std::int32_t give_verdict(multitask::Verdict verdict) {
    if (verdict == multitask::Verdict::compatible) return EXTKIT_VERDICT_COMPATIBLE;
    if (verdict == multitask::Verdict::incompatible) return EXTKIT_VERDICT_INCOMPATIBLE;
    fail("the search reached its limit");
    return EXTKIT_VERDICT_UNDECIDED;
}

const extkit_witness* keep_witness(Keeper& keeper, const multitask::Witness& witness) {
    return keeper.keep(extkit_witness{
        .x = witness.position.x,
        .y = witness.position.y,
        .heading = witness.heading,
        .left = keeper.text(witness.left),
        .right = keeper.text(witness.right),
        .slot_kind = keeper.text(witness.slot_kind),
        .slot_object = keeper.text(witness.slot_object),
        .channels = keeper.array(witness.channels, [&](const auto& pair) { return keeper.text(pair.first); }),
        .channel_values = keeper.array(witness.channels, [&](const auto& pair) { return keeper.text(pair.second); }),
        .channel_count = count_of(witness.channels)});
}

const extkit_answer* keep_answer(Keeper& keeper, const multitask::Answer& answer) {
    const auto keep_conflict = [&](const multitask::Conflict& conflict) {
        return keeper.keep(extkit_conflict{.interactions = keeper.texts(conflict.interactions),
                                           .parts = keeper.texts(conflict.parts),
                                           .interaction_count = count_of(conflict.interactions),
                                           .part_count = count_of(conflict.parts)});
    };
    keeper.clear();
    return keeper.keep(extkit_answer{.verdict = give_verdict(answer.verdict),
                                     .conflict_count = count_of(answer.conflicts),
                                     .conflicts = keeper.array(answer.conflicts, keep_conflict),
                                     .witness = answer.witness ? keep_witness(keeper, *answer.witness) : nullptr});
}

}  // namespace
}  // namespace extkit::c_api

using namespace extkit::c_api;

extkit_solver* extkit_solver_create(const extkit_playbook* playbook, const char* scene, const char* actor) {
    return guarded(playbook, [&]() -> extkit_solver* {
        extkit::multitask::SolverOptions options;
        options.scene = text_of(scene);
        options.actor = text_of(actor);
        extkit::multitask::Solver solver(playbook->value, options);
        if (!solver.error().empty()) return fail(solver.error());
        return new extkit_solver{playbook->value, std::move(solver)};
    });
}

int32_t extkit_solver_fits(extkit_solver* solver, const char* const* interactions, uint32_t count) {
    return guarded(solver, [&]() -> int32_t {
        if (!take_interactions(*solver, interactions, count)) return EXTKIT_VERDICT_UNDECIDED;
        return give_verdict(solver->value.fits(solver->asked));
    });
}

const extkit_answer* extkit_solver_explain(extkit_solver* solver, const char* const* interactions, uint32_t count) {
    return guarded(solver, [&]() -> const extkit_answer* {
        if (!take_interactions(*solver, interactions, count)) return nullptr;
        return keep_answer(solver->answer, solver->value.explain(solver->asked));
    });
}

void extkit_solver_free(extkit_solver* solver) {
    delete solver;
}
