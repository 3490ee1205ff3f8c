#include "runtime/multitask/diagnosis.hpp"

namespace extkit::multitask {

namespace {

template <typename Value>
void add_once(std::vector<Value>& values, const Value& value) {
    if (!includes(values, value)) values.push_back(value);
}

}  // namespace

Diagnosis::Diagnosis(Search& search, const Query& query)
    : search_(search), query_(query), work_limit_(search.work() + std::min(search.limit(), default_search_limit)) {
    const Program& program = search.program();
    const Stage& stage = search.stage();
    for (const Request& request : query.requests) {
        const InteractionCode& code = program.interactions[request.interaction];
        add_leaves(code.parts, program.interaction_names[request.interaction], false);
        for (const Index put : code.puts) add_leaves(put, program.interaction_names[request.interaction], false);
    }
    if (query.actor != none) add_leaves(stage.things[query.actor].imposes, stage.things[query.actor].name, true);
    const auto is_slot = [&](const Leaf& leaf) { return program.clauses[leaf.clause].op == Op::slot; };
    if (std::any_of(leaves_.begin(), leaves_.end(), is_slot)) add_imposing();
    find_groups();
    search_.muted_aspects.clear();
}

/// For an actor in a town, the nearest beds stand for all.
void Diagnosis::add_imposing() {
    const Stage& stage = search_.stage();
    const bool nearest = search_.remembers && query_.actor != none && stage.imposing().is_long();
    Matches::Cursor cursor{.from = nearest ? stage.things[query_.actor].position : Point{}, .outwards = nearest};
    Matches::Scratch scratch;
    for (std::size_t left = nearest ? 16 : stage.imposing().size(); left > 0; --left) {
        const Thing& object = stage.things[stage.imposing().next(cursor, endless, scratch)];
        add_leaves(object.imposes, object.name, true);
    }
}

void Diagnosis::add_leaves(Index root, std::string_view owner, bool imposed) {
    std::vector<Index> clauses;
    search_.program().collect_leaves(root, clauses);
    for (const Index clause : clauses) leaves_.push_back({clause, owner, imposed});
}

/// Returns false once the work limit is reached, which only makes the answer less exact.
bool Diagnosis::fails_with(const std::vector<Index>& aspects) {
    search_.muted_aspects.assign(search_.program().aspects.size(), true);
    for (const Index about : aspects) search_.muted_aspects[about] = false;
    return search_.may_go_on(search_.work() < work_limit_) && search_.run(query_) == Verdict::incompatible;
}

void Diagnosis::find_groups() {
    std::vector<Index> aspects;
    for (const Leaf& leaf : leaves_) {
        const Clause& clause = search_.program().clauses[leaf.clause];
        add_once(aspects, clause.aspect);
        if (clause.op == Op::slot || clause.op == Op::sight) add_once(aspects, Index{aspect::facing});
    }
    for (const Index about : aspects) {
        if (fails_with({about})) groups_.push_back({about});
    }
    if (!groups_.empty() || !fails_with(aspects)) return;
    for (const Index about : std::vector(aspects)) {
        std::vector<Index> fewer = aspects;
        std::erase(fewer, about);
        if (fails_with(fewer)) aspects = std::move(fewer);
    }
    groups_.push_back(std::move(aspects));
}

std::vector<std::string_view> Diagnosis::parts() const {
    std::vector<std::string_view> names;
    for (const std::vector<Index>& group : groups_) {
        for (const Index about : group) names.push_back(search_.program().aspects[about]);
    }
    return names;
}

void Diagnosis::add_lack(const Clause& clause, Conflict& conflict) const {
    if (clause.name == none || clause.op == Op::gaze) return;
    if (clause.op == Op::hold && !search_.stage().is_portable(clause.name)) return;
    const std::string name(search_.program().symbols[clause.name]);
    const bool is_slot = clause.op == Op::slot;
    const Matches& found =
        is_slot ? search_.stage().slots_of_kind(clause.name) : search_.stage().things_called(clause.name);
    if (found.size() == 0) add_once(conflict.missing, name);
    if (!is_slot && found.size() == 1 && found[0] == query_.actor) add_once(conflict.oneself, name);
}

/// Without it, a search in a town could go through every house and wall. An actor's reason does not list such parts,
/// so it need not know whether they are needed.
bool Diagnosis::bounds_search(const Leaf& leaf) const {
    const Clause& clause = search_.program().clauses[leaf.clause];
    if (!search_.remembers || !search_.stage().walls.are_many() || leaf.imposed) return false;
    if (clause.op != Op::circle && clause.op != Op::cone && clause.op != Op::polygon) return false;
    Conflict lack;
    add_lack(clause, lack);
    return lack.missing.empty() && lack.oneself.empty();
}

void Diagnosis::add_clashes(Conflict& conflict) {
    const Program& program = search_.program();
    std::vector<bool> needed(program.clauses.size());
    for (const std::vector<Index>& group : groups_) {
        search_.muted_clauses.assign(program.clauses.size(), false);
        for (const Leaf& leaf : leaves_) {
            if (needed[leaf.clause] || search_.muted_clauses[leaf.clause]) continue;
            const Clause& clause = program.clauses[leaf.clause];
            const bool heard = includes(group, clause.aspect) || clause.op == Op::slot || clause.op == Op::sight;
            search_.muted_clauses[leaf.clause] = true;
            if (!heard || (!bounds_search(leaf) && fails_with(group))) continue;
            search_.muted_clauses[leaf.clause] = false;
            needed[leaf.clause] = true;
        }
    }
    search_.muted_aspects.clear();
    search_.muted_clauses.clear();

    const Part* previous = nullptr;
    for (const Leaf& leaf : leaves_) {
        const Clause& clause = program.clauses[leaf.clause];
        if (!needed[leaf.clause]) continue;
        // The targets of one `Gaze` are clauses of their own.
        if (clause.part == previous && conflict.clashes.back().owner == leaf.owner) continue;
        previous = clause.part;
        conflict.clashes.push_back({std::string(leaf.owner), leaf.imposed, clause.part->origin});
        add_lack(clause, conflict);
    }
}

}  // namespace extkit::multitask
