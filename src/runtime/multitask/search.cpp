#include "runtime/multitask/search.hpp"

#include <utility>

namespace extkit::multitask {

namespace {

constexpr std::size_t scratch_room = 256;
constexpr std::uint64_t every_value = ~std::uint64_t{0};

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
    carried_.reserve(scratch_room);
    choices_.reserve(scratch_room);
    candidates_.reserve(scratch_room);
}

Verdict Search::run(const Query& query, Judge* judge) {
    if (fits_nowhere(query)) return Verdict::incompatible;
    const Verdict verdict = run_afresh(query, judge);
    if (verdict == Verdict::undecided) ++cut_short_;
    return verdict;
}

Verdict Search::run_afresh(const Query& query, Judge* judge) {
    rewind({});
    choices_.clear();
    query_ = query;
    judge_ = judge;
    budget_ = Budget(limit_);
    const Verdict verdict = explore();
    work_ += limit_ - budget_.left();
    return verdict;
}

/// Sitting and cooking may fit in no house of a town, and only a look at every house can show that.
bool Search::fits_nowhere(const Query& query) {
    constexpr std::size_t small_scene = 64;
    constexpr std::size_t most_answers = 4096;
    if (!remembers || stage_.things.size() <= small_scene || query.requests.size() < 2 || !muted_clauses.empty())
        return false;
    if (std::exchange(layout_, stage_.layout()) != stage_.layout() || fits_nowhere_.size() > most_answers)
        fits_nowhere_.clear();
    key_.clear();
    for (const Request& request : query.requests) key_.push_back(request.interaction);
    std::sort(key_.begin(), key_.end());
    for (Index about = 0; about < muted_aspects.size(); ++about) {
        if (muted_aspects[about]) key_.push_back(none - about);
    }
    if (const auto known = fits_nowhere_.find(key_); known != fits_nowhere_.end()) return known->second;

    std::vector<Request> bare(query.requests.size());
    for (std::size_t i = 0; i < bare.size(); ++i) bare[i].interaction = key_[i];
    loose_ = true;
    const bool nowhere = run_afresh({bare}, nullptr) == Verdict::incompatible;
    loose_ = false;
    return fits_nowhere_[key_] = nowhere;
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
            while (!choices_.empty() && !choices_.back().shapes_walk) choices_.pop_back();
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
        if (const Reach blame = start_request(owner)) return blame;
    }
    return 0;
}

Reach Search::start_request(Index owner) {
    const Request& request = query_.requests[owner];
    const InteractionCode& code = program_.interactions[request.interaction];
    for (const Aim& aim : request.aims) {
        const Index thing = stage_.find(aim.thing);
        if (thing == none || thing == query_.actor) return reach_world;
        if (includes(stage_.things[thing].names, aim.name)) {
            bindings_.push_back({owner, aim.name, thing});
        } else if (!stage_.has_slot(thing, aim.name)) {
            return reach_world;
        }
    }
    for (const Binding& earlier : request.earlier) {
        if (request.started && sticks_to(code, stage_, earlier) && bound_thing(owner, earlier.name) == none)
            bindings_.push_back({owner, earlier.name, earlier.thing});
    }
    if (const Reach blame = apply(code.parts, owner)) return blame;
    for (const Index put : code.puts) {
        if (!includes(request.started ? request.puts : std::span(code.first_puts), program_.clauses[put].name))
            continue;
        if (const Reach blame = apply(put, owner)) return blame;
    }
    return request.needs == Needs::ignored ? 0 : apply(code.requirements, owner);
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
    const std::size_t first = choices_.empty() ? 0 : choices_.back().cursor.end;
    choices_.push_back({.task = task, .mark = mark(), .cursor = {.first = first, .end = first, .at = first}});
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

Search::Mark Search::mark() const {
    return {state_, trail_.size(), tasks_.size(), bindings_.size(), places_.size(), carried_.size(), region_.mark()};
}

void Search::rewind(const Mark& mark) {
    state_ = mark.state;
    for (; trail_.size() > mark.trail; trail_.pop_back()) words_[trail_.back().first] = trail_.back().second;
    tasks_.resize(mark.tasks);
    bindings_.resize(mark.bindings);
    places_.resize(mark.places);
    carried_.resize(mark.carried);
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
