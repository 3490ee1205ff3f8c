#include "runtime/multitask/search.hpp"

namespace extkit::multitask {

namespace {

constexpr std::size_t scratch_room = 256;
constexpr std::uint64_t every_value = ~std::uint64_t{0};

/// How far from its object a part lets the actor be.
double max_distance_of(const Clause& clause) {
    if (clause.op == Op::circle) return std::get<Circle>(clause.part->what).radius + 2 * slack;
    return clause.op == Op::cone ? std::get<Cone>(clause.part->what).outer + 2 * slack : endless;
}

}  // namespace

Search::Search(const Program& program, const Stage& stage, std::size_t limit)
    : program_(program),
      stage_(stage),
      limit_(limit),
      words_(program.channel_words, every_value),
      region_(stage.scene().floor) {
    trail_.reserve(scratch_room);
    tasks_.reserve(scratch_room);
    bindings_.reserve(scratch_room);
    places_.reserve(scratch_room);
    choices_.reserve(scratch_room);
}

Verdict Search::run(const Query& query, Judge* judge) {
    rewind({});
    choices_.clear();
    query_ = query;
    judge_ = judge;
    budget_ = Budget(limit_);
    const Verdict verdict = explore();
    work_ += limit_ - budget_.left();
    if (verdict == Verdict::undecided) ++cut_short_;
    return verdict;
}

Verdict Search::explore() {
    Reach blame = start();
    while (!budget_.spent()) {
        // A slot gives the position, and testing one point is far cheaper than looking for one.
        const bool slot_is_next = state_.slot_kind != none && state_.slot == none;
        if (blame == 0 && !slot_is_next) blame = check_place();
        if (blame == 0 && !open_choice()) {
            if (!judge_ || judge_->satisfied()) return Verdict::compatible;
            blame = reach_world | reach_of_channel(aspect::posture);
        }
        if (budget_.spent()) break;
        while (blame != 0 && !choices_.empty() && (choices_.back().reach & blame) == 0) choices_.pop_back();
        if (choices_.empty()) return Verdict::incompatible;

        Choice& choice = choices_.back();
        choice.blame |= blame;
        rewind(choice.mark);
        budget_.spend(1);
        if (const std::optional<Reach> outcome = try_next(choice)) {
            blame = *outcome;
        } else {
            blame = choice.blame;
            choices_.pop_back();
        }
    }
    return Verdict::undecided;
}

Reach Search::start() {
    const std::optional<Floor>& floor = stage_.scene().floor;
    point_ = floor ? (floor->from + floor->to) * 0.5 : Point{};
    state_.place_unchecked = query_.at.has_value();
    if (query_.actor != none) {
        const Thing& actor = stage_.things[query_.actor];
        point_ = actor.position;
        state_.place_unchecked = true;
        if (const Reach blame = actor.imposes == none ? 0 : apply(actor.imposes, owner_actor)) return blame;
    }
    for (Index owner = 0; owner < query_.requests.size(); ++owner) {
        const Request& request = query_.requests[owner];
        const InteractionCode& code = program_.interactions[request.interaction];
        for (const Binding& earlier : request.earlier) {
            if (request.started && std::binary_search(code.acts_on.begin(), code.acts_on.end(), earlier.name)) {
                bindings_.push_back({owner, earlier.name, earlier.thing});
            }
        }
        if (const Reach blame = apply(code.parts, owner)) return blame;
        if (const Reach blame = request.needs == Needs::ignored ? 0 : apply(code.requirements, owner)) return blame;
    }
    return 0;
}

std::optional<Point> Search::pin() const {
    return state_.slot == none ? query_.at : stage_.slots[state_.slot].position;
}

Reach Search::check_place() {
    if (!state_.place_unchecked) return 0;
    state_.place_unchecked = false;
    if (!budget_.spend(region_.cost())) return reach_world;
    std::optional<Point> point = pin();
    if (!point) {
        point = region_.find_point(point_, budget_);
    } else if (!region_.admits(*point)) {
        point.reset();
    }
    if (!point) return reach_world;
    point_ = *point;
    return 0;
}

bool Search::open_choice() {
    Task task;
    if (state_.slot_kind == none || state_.slot != none) {
        if (state_.next_task == tasks_.size()) return false;
        task = tasks_[state_.next_task++];
    }
    choices_.push_back({.task = task, .mark = mark()});
    return true;
}

/// Gives nothing when no alternative is left.
std::optional<Reach> Search::try_next(Choice& choice) {
    if (choice.task.clause == none) return try_next_slot(choice);
    const Clause& clause = program_.clauses[choice.task.clause];
    if (clause.op != Op::any) return try_next_thing(choice);
    if (choice.tried == clause.count) return std::nullopt;
    const Index alternative = program_.children_of(clause)[choice.tried++];
    choice.reach = program_.clauses[alternative].reach;
    return apply(alternative, choice.task.owner);
}

Point Search::origin() const {
    return pin().value_or(query_.actor == none ? Point{} : stage_.things[query_.actor].position);
}

/// The nearest comes first, since its walk rules out most others.
Index Search::next_slot(Choice& choice, Point from, double reach) const {
    const Matches& slots = stage_.slots_of_kind(state_.slot_kind);
    const std::vector<Index>& free = stage_.free_slots(state_.slot_kind);
    // In a hall that is nearly full, it is quicker to go through the free ones than past the taken ones.
    const bool crowded = slots.size() > 16 + 16 * free.size() && !query_.holders && !muted(aspect::place);
    if (choice.tried++ == 0) {
        const Index own = query_.actor == none ? none : stage_.things[query_.actor].held_slot;
        if (own != none && stage_.slots[own].kind == state_.slot_kind) return choice.favourite = own;
        const auto distance_to = [&](Index id) {
            return keeps_out(stage_.slots[id].holder) ? endless : distance(from, stage_.slots[id].position);
        };
        if (slots.sorted() && !crowded) choice.favourite = slots.nearest(from, distance_to);
        if (choice.favourite != none) return choice.favourite;
    }
    if (crowded) return choice.cursor.above < free.size() ? free[choice.cursor.above++] : none;
    const Index id = slots.next(choice.cursor, from, reach);
    return id != none && id == choice.favourite ? slots.next(choice.cursor, from, reach) : id;
}

std::optional<Reach> Search::try_next_slot(Choice& choice) {
    choice.blame |= reach_world;
    const Point from = origin();
    const double reach = (query_.at ? 0 : judge_ ? judge_->longest_walk() : endless) + slack;
    for (Index id = next_slot(choice, from, reach); id != none; id = next_slot(choice, from, reach)) {
        const StageSlot& slot = stage_.slots[id];
        if ((keeps_out(slot.holder) && !muted(aspect::place)) || distance(from, slot.position) > reach) continue;
        const Thing& object = stage_.things[slot.object];
        state_.slot = id;
        state_.place_unchecked = true;
        if (!muted(aspect::facing)) region_.add(Bearing{.heading = object.heading});
        return object.imposes == none ? 0 : apply(object.imposes, owner_slot);
    }
    return std::nullopt;
}

std::optional<Reach> Search::try_next_thing(Choice& choice) {
    choice.reach = reach_world;
    choice.blame |= reach_world;
    const Task task = choice.task;
    const Clause& clause = program_.clauses[task.clause];
    const bool first_try = choice.tried++ == 0;
    if (const Index bound = bound_thing(task.owner, clause.name); bound != none) {
        if (!first_try) return std::nullopt;
        return apply_to(task, bound) ? 0 : reach_world;
    }

    const Matches& things = stage_.things_called(clause.name);
    const Point from = origin();
    if (first_try) choice.favourite = earlier_thing(task.owner, clause.name);
    if (first_try && choice.favourite == none && things.sorted()) {
        choice.favourite = things.nearest(
            from, [&](Index id) { return id == query_.actor ? endless : distance(from, stage_.things[id].position); });
    }
    Index thing = choice.favourite;
    if (!first_try || thing == none) {
        const double walk = pin() ? 0 : judge_ ? judge_->longest_walk() : endless;
        const double reach = muted(aspect::place) ? endless : walk + max_distance_of(clause);
        do {
            thing = things.next(choice.cursor, from, reach);
        } while (thing != none && (thing == choice.favourite || thing == query_.actor));
    }
    if (thing == none) return std::nullopt;
    bindings_.push_back({task.owner, clause.name, thing});
    return apply_to(task, thing) ? 0 : reach_world;
}

Search::Mark Search::mark() const {
    return {state_, trail_.size(), tasks_.size(), bindings_.size(), places_.size(), region_.mark()};
}

void Search::rewind(const Mark& mark) {
    state_ = mark.state;
    for (; trail_.size() > mark.trail; trail_.pop_back()) words_[trail_.back().first] = trail_.back().second;
    tasks_.resize(mark.tasks);
    bindings_.resize(mark.bindings);
    places_.resize(mark.places);
    region_.rewind(mark.region);
}

bool Search::constrains(const ChannelTable& channel) const {
    return words_[channel.first_word + channel.words() - 1] != every_value;
}

bool Search::allows(const ChannelTable& channel, Index value) const {
    return (words_[channel.first_word + value / 64] >> value % 64 & 1U) != 0;
}

std::string_view Search::gaze() const {
    if (state_.gaze_word == none && state_.gaze != none) return stage_.things[state_.gaze].name;
    return program_.symbols[state_.gaze_word];
}

}  // namespace extkit::multitask
