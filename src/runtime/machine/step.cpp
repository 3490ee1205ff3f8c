// One step: the exits, the actions of the transitions, and the entries.

#include <algorithm>

#include "runtime/machine/interpreter.hpp"

namespace extkit::machine {
namespace {

/// Takes out the leaves among `left` and puts in those among `entered`. All three are sorted.
void replace_leaves(const Table& table, std::vector<StateId>& leaves, std::span<const StateId> left,
                    std::span<const StateId> entered) {
    if (!left.empty()) {
        const auto first = std::lower_bound(leaves.begin(), leaves.end(), left.front());
        const auto last = std::upper_bound(first, leaves.end(), left.back());
        const auto was_left = [&](StateId leaf) { return std::binary_search(left.begin(), left.end(), leaf); };
        leaves.erase(std::remove_if(first, last, was_left), last);
    }
    const auto kept = static_cast<std::ptrdiff_t>(leaves.size());
    for (const StateId state : entered) {
        if (table[state].is_leaf()) leaves.push_back(state);
    }
    // The new leaves of a single transition all belong in one gap.
    const auto fresh = leaves.begin() + kept;
    const auto gap = std::lower_bound(leaves.begin(), fresh, *fresh);
    if (gap == fresh || *gap > leaves.back()) {
        std::rotate(gap, fresh, leaves.end());
    } else {
        std::sort(leaves.begin(), leaves.end());
    }
}

}  // namespace

void Interpreter::take_chosen() {
    for (const Choice& choice : chosen_) {
        if (!fits_stack(*choice.edge)) return;
    }
    if (near_a_limit()) recent_.push_back(chosen_[0].edge);
    changed_ = true;
    if (on_decision_) {
        for (const Choice& choice : chosen_) on_decision_({true, choice.edge->source, choice.edge->transition});
    }

    Transition::Kind kind = Transition::Kind::to;
    listed_.clear();
    for (const auto& [edge, domain] : chosen_) {
        if (domain == no_state) continue;
        kind = edge->kind;
        list_active(domain);
    }
    // A step also passes quickly over all the leaves and timers, which counts in a very wide machine.
    work_ += listed_.size() + (progress_.leaves.size() + progress_.agenda.size()) / 64;
    if (kind == Transition::Kind::push) {
        cover();
    } else {
        exit_listed();
    }
    while (kind == Transition::Kind::reset && !progress_.covered.empty()) {
        uncover();
        exit_listed();
    }

    for (const Choice& choice : chosen_) run(choice.edge->commands);

    if (kind == Transition::Kind::pop) {
        uncover();
        resume();
        return;
    }
    entry_.clear();
    for (const auto& [edge, domain] : chosen_) {
        if (domain != no_state) entry_.add(*table_, progress_.memories, domain, edge->targets);
    }
    enter_planned();
}

/// False, with the instance stopped, if the stack does not allow this edge.
bool Interpreter::fits_stack(const Edge& edge) {
    const Table& table = *table_;
    if (edge.domain != table.root || edge.kind == Transition::Kind::reset) return true;
    const auto& covered = progress_.covered;
    const auto refuse = [&](Fault::Kind kind, const std::string& why) {
        fail({.kind = kind, .message = ticked(table.name(edge.source)) + why, .origin = edge.transition->origin});
        return false;
    };
    if (edge.kind == Transition::Kind::pop) {
        return !covered.empty() || refuse(Fault::Kind::empty_stack, " pops, but no state lies beneath it");
    }
    const StateId top = table[edge.targets[0]].top;
    const bool is_covered = std::find(covered.begin(), covered.end(), top) != covered.end();
    if (edge.kind == Transition::Kind::push && (is_covered || top == table[edge.source].top)) {
        return refuse(Fault::Kind::covered_state,
                      " pushes " + ticked(table.name(top)) + ", which is already on the stack");
    }
    return !is_covered || refuse(Fault::Kind::covered_state, " goes to " + ticked(table.name(edge.targets[0])) +
                                                                 ", which is covered; `Pop` or `Reset` leads there");
}

/// Adds the active states below `domain` to `listed_`, in source order.
void Interpreter::list_active(StateId domain) {
    const Table& table = *table_;
    StateId previous = no_state;
    for (const StateId leaf : table.part_in(progress_.leaves, domain)) {
        const auto known = static_cast<std::ptrdiff_t>(listed_.size());
        for (StateId id = leaf; id != domain && !table[id].holds(previous); id = table[id].parent) {
            listed_.push_back(id);
        }
        std::reverse(listed_.begin() + known, listed_.end());
        previous = leaf;
    }
}

void Interpreter::exit_listed() {
    if (listed_.empty()) return;
    const Table& table = *table_;
    const auto is_listed = [&](StateId state) { return std::binary_search(listed_.begin(), listed_.end(), state); };
    bool timed = false;
    for (const StateId state : listed_) {
        if (table[state].memory != no_id) remember(state);
        timed |= !table[state].afters.empty();
    }
    if (timed) {
        progress_.agenda.drop_if(
            [&](const Timer& timer) { return timer.edge != no_id && is_listed(table.edges[timer.edge].source); });
    }
    leave_listed(Trace::Kind::exit, &Vertex::on_exit);
}

/// Runs one block of actions of each listed state, children first, and makes it absent. The old leaves stay until the
/// entries, since they imply the domain, which is active throughout.
void Interpreter::leave_listed(Trace::Kind kind, Commands Vertex::*block) {
    for (std::size_t i = listed_.size(); i-- > 0;) {
        trace(kind, listed_[i]);
        run((*table_)[listed_[i]].*block);
        absent_ = std::span(listed_).subspan(i);
    }
}

void Interpreter::remember(StateId state) {
    const Vertex& vertex = (*table_)[state];
    const auto leaves = table_->part_in(progress_.leaves, state);
    auto& memory = progress_.memories[vertex.memory];
    if (vertex.remembers_leaves) {
        memory.assign(leaves.begin(), leaves.end());
    } else {
        memory.assign(1, table_->child_toward(state, leaves.front()));
    }
}

/// Replaces the leaves that were left with those that `entry_` holds, and enters its states one by one.
void Interpreter::enter_planned() {
    const auto states = entry_.states();
    if (states.empty()) return;
    work_ += states.size();
    replace_leaves(*table_, progress_.leaves, absent_, states);

    auto defaults = entry_.defaults();
    for (std::size_t i = 0; i < states.size(); ++i) {
        absent_ = states.subspan(i);
        for (; !defaults.empty() && defaults.front().before == i; defaults = defaults.subspan(1)) {
            run(*defaults.front().commands);
        }
        absent_ = states.subspan(i + 1);
        enter(states[i]);
    }
    absent_ = {};
}

void Interpreter::enter(StateId state) {
    const Vertex& vertex = (*table_)[state];
    trace(Trace::Kind::enter, state);
    run(vertex.on_enter);
    for (const EdgeId id : vertex.afters) {
        const Edge& edge = table_->edges[id];
        if (edge.computed_delay.empty()) {
            arm({.due = progress_.now + edge.delay, .edge = id});
        } else if (const auto delay = computed_delay(edge.computed_delay)) {
            arm({.due = progress_.now + *delay, .edge = id});
        }
    }
    if (!vertex.is_final()) return;
    if (vertex.parent != table_->root) return announce_done(state);
    run(vertex.on_exit);
    progress_.status = Status::done;
}

void Interpreter::announce_done(StateId final_state) {
    const Table& table = *table_;
    StateId state = table[final_state].parent;
    do {
        raise(table[state].done_event);
        state = table[state].parent;
    } while (table[state].is_parallel() && all_regions_done(state));
}

bool Interpreter::all_regions_done(StateId parallel) const {
    const Table& table = *table_;
    if (!table.part_in(absent_, parallel).empty()) return false;
    const auto leaves = table.part_in(progress_.leaves, parallel);
    return std::all_of(leaves.begin(), leaves.end(), [&](StateId leaf) {
        if (!table[leaf].is_final()) return false;
        StateId state = table[table[leaf].parent].parent;
        while (state != parallel && table[state].is_parallel()) state = table[state].parent;
        return state == parallel;
    });
}

/// Pauses the listed states, which are all the active ones, and puts them on the stack.
void Interpreter::cover() {
    leave_listed(Trace::Kind::pause, &Vertex::on_pause);
    for (const Timer& timer : progress_.agenda) {
        if (timer.edge != no_id) progress_.frozen.push_back({.due = timer.due - progress_.now, .edge = timer.edge});
    }
    progress_.agenda.drop_if([](const Timer& timer) { return timer.edge != no_id; });
    progress_.covered.push_back(listed_.front());
    progress_.covered_leaves.insert(progress_.covered_leaves.end(), progress_.leaves.begin(), progress_.leaves.end());
}

/// Makes the top of the stack active in the place of states that were left, lists it, and lets its timers run on.
void Interpreter::uncover() {
    const Table& table = *table_;
    const StateId top = progress_.covered.back();
    progress_.covered.pop_back();

    auto& leaves = progress_.covered_leaves;
    const auto first_leaf =
        std::partition_point(leaves.begin(), leaves.end(), [&](StateId leaf) { return table[leaf].top != top; });
    progress_.leaves.assign(first_leaf, leaves.end());
    leaves.erase(first_leaf, leaves.end());

    auto& frozen = progress_.frozen;
    const auto first_timer = std::partition_point(frozen.begin(), frozen.end(), [&](const Timer& timer) {
        return table[table.edges[timer.edge].source].top != top;
    });
    std::for_each(first_timer, frozen.end(),
                  [&](const Timer& timer) { arm({.due = progress_.now + timer.due, .edge = timer.edge}); });
    frozen.erase(first_timer, frozen.end());

    absent_ = {};
    listed_.clear();
    list_active(table.root);
}

void Interpreter::resume() {
    for (std::size_t i = 0; i < listed_.size(); ++i) {
        absent_ = std::span(listed_).subspan(i + 1);
        trace(Trace::Kind::resume, listed_[i]);
        run((*table_)[listed_[i]].on_resume);
    }
    absent_ = {};
}

}  // namespace extkit::machine
