#include "runtime/multitask/scheduler/activity.hpp"

namespace extkit::multitask {

namespace {

/// A loop step that takes no time is chosen only once, until something else advances the clock.
bool takes_time(const Step& step) {
    return step.duration + step.cooldown >= no_length;
}

}  // namespace

Activity::Activity(InteractionId id, const Interaction& interaction) : id_(id), interaction_(&interaction) {
    resume({});
}

void Activity::resume(Progress progress) {
    progress_ = std::move(progress);
    progress_.ready_at.resize(interaction_->loop.size());
    progress_.next = std::min(progress_.next, steps_of(progress_.phase).size());
    if (progress_.phase == Phase::begin) progress_.rounds = 0;
    skip_what_is_done();
}

const std::vector<Step>& Activity::steps_of(Phase phase) const {
    return phase == Phase::begin  ? interaction_->begin
           : phase == Phase::body ? interaction_->repeat
                                  : interaction_->end;
}

void Activity::skip_what_is_done() {
    if (progress_.phase == Phase::begin && progress_.next == interaction_->begin.size()) {
        progress_.phase = Phase::body;
        progress_.next = 0;
    }
    if (progress_.phase != Phase::body || interaction_->repeat.empty()) return;
    if (progress_.next == interaction_->repeat.size()) {
        progress_.next = 0;
        ++progress_.rounds;
    }
    if (progress_.rounds < interaction_->times) return;
    progress_.phase = Phase::end;
    progress_.next = 0;
}

bool Activity::yields_to(const Interaction& newcomer) const {
    if (ending()) return true;
    const bool satisfied = progress_.phase == Phase::body && interaction_->repeat.empty() &&
                           (interaction_->loop.empty() || progress_.rounds > 0);
    return !interaction_->must_run && (satisfied || interaction_->priority < newcomer.priority);
}

bool Activity::can_draw(std::size_t step, double now) const {
    return interaction_->loop[step].weight > 0 && progress_.ready_at[step] <= now;
}

bool Activity::offers_step(double now) const {
    if (progress_.phase != Phase::body) return !finished();
    for (std::size_t step = 0; step < progress_.ready_at.size(); ++step) {
        if (can_draw(step, now)) return true;
    }
    return !interaction_->repeat.empty();
}

double Activity::next_offer(double now) const {
    double soonest = endless;
    for (std::size_t step = 0; step < progress_.ready_at.size() && progress_.phase == Phase::body; ++step) {
        if (progress_.ready_at[step] > now && takes_time(interaction_->loop[step]))
            soonest = std::min(soonest, progress_.ready_at[step]);
    }
    return soonest;
}

const Step& Activity::draw(double now, Random& random) {
    const std::vector<Step>& steps = interaction_->loop;
    double total = 0;
    for (std::size_t step = 0; step < steps.size(); ++step) total += can_draw(step, now) ? steps[step].weight : 0;
    double left = random.share() * total;
    std::size_t drawn = 0;
    for (std::size_t step = 0; step < steps.size() && left >= 0; ++step) {
        if (!can_draw(step, now)) continue;
        drawn = step;
        left -= steps[step].weight;
    }
    progress_.rounds = 1;
    progress_.ready_at[drawn] = instant(now + std::max(steps[drawn].duration + steps[drawn].cooldown, no_length));
    return steps[drawn];
}

const Step& Activity::take_step(double now, Random& random) {
    progress_.has_stepped = true;
    if (progress_.phase == Phase::body && interaction_->repeat.empty()) return draw(now, random);
    const Step& step = steps_of(progress_.phase)[progress_.next++];
    skip_what_is_done();
    return step;
}

void Activity::stop(std::vector<Reason> reasons) {
    if (ending()) return;
    progress_.phase = Phase::end;
    progress_.next = 0;
    because = std::move(reasons);
}

std::vector<const Step*> Activity::future_steps() const {
    std::vector<const Step*> steps;
    const auto add = [&steps](std::span<const Step> more, bool drawn = false) {
        for (const Step& step : more) {
            if (!drawn || step.weight != 0) steps.push_back(&step);
        }
    };
    const Interaction& model = *interaction_;
    if (progress_.phase == Phase::begin) add(std::span(model.begin).subspan(progress_.next));
    if (!ending() && model.times > 0) {
        const std::size_t done = progress_.phase == Phase::body ? progress_.next : 0;
        add(std::span(model.repeat).subspan(done));
        if (progress_.rounds + 1 < model.times) add(std::span(model.repeat).first(done));
    }
    if (!ending()) add(model.loop, true);
    add(std::span(model.end).subspan(ending() ? progress_.next : 0));
    return steps;
}

}  // namespace extkit::multitask
