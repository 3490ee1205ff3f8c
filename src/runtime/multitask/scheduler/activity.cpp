#include "runtime/multitask/scheduler/activity.hpp"

namespace extkit::multitask {

namespace {

/// A loop step that takes no time is chosen only once, until something else advances the clock.
bool takes_time(const Step& step) {
    return step.duration + step.cooldown >= no_length;
}

}  // namespace

Activity::Activity(InteractionId id, const Interaction& interaction)
    : id_(id), interaction_(&interaction), ready_at_(interaction.loop.size()) {
    skip_what_is_done();
}

void Activity::skip_what_is_done() {
    if (phase_ == Phase::begin && next_ == interaction_->begin.size()) {
        phase_ = Phase::body;
        next_ = 0;
    }
    if (phase_ != Phase::body || interaction_->repeat.empty()) return;
    if (next_ == interaction_->repeat.size()) {
        next_ = 0;
        ++rounds_;
    }
    if (rounds_ == interaction_->times) phase_ = Phase::end;
}

bool Activity::yields_to(const Interaction& newcomer) const {
    if (ending()) return true;
    const bool satisfied =
        phase_ == Phase::body && interaction_->repeat.empty() && (interaction_->loop.empty() || rounds_ > 0);
    return !interaction_->must_run && (satisfied || interaction_->priority < newcomer.priority);
}

bool Activity::can_draw(std::size_t step, double now) const {
    return interaction_->loop[step].weight > 0 && ready_at_[step] <= now;
}

bool Activity::offers_step(double now) const {
    if (phase_ != Phase::body) return !finished();
    for (std::size_t step = 0; step < ready_at_.size(); ++step) {
        if (can_draw(step, now)) return true;
    }
    return !interaction_->repeat.empty();
}

double Activity::next_offer(double now) const {
    double soonest = endless;
    for (std::size_t step = 0; step < ready_at_.size() && phase_ == Phase::body; ++step) {
        if (ready_at_[step] > now && takes_time(interaction_->loop[step])) soonest = std::min(soonest, ready_at_[step]);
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
    rounds_ = 1;
    ready_at_[drawn] = instant(now + std::max(steps[drawn].duration + steps[drawn].cooldown, no_length));
    return steps[drawn];
}

const Step& Activity::take_step(double now, Random& random) {
    has_stepped_ = true;
    if (phase_ == Phase::body && interaction_->repeat.empty()) return draw(now, random);
    const Interaction& model = *interaction_;
    const Step& step = (phase_ == Phase::begin  ? model.begin
                        : phase_ == Phase::body ? model.repeat
                                                : model.end)[next_++];
    skip_what_is_done();
    return step;
}

void Activity::stop(std::vector<Reason> reasons) {
    if (ending()) return;
    phase_ = Phase::end;
    next_ = 0;
    because = std::move(reasons);
}

void Activity::add_future_sets(std::vector<const Setting*>& sets) const {
    const auto add = [&sets](std::span<const Step> steps, bool drawn = false) {
        for (const Step& step : steps) {
            if (drawn && step.weight == 0) continue;
            for (const Setting& setting : step.sets) sets.push_back(&setting);
        }
    };
    const Interaction& model = *interaction_;
    if (phase_ == Phase::begin) add(std::span(model.begin).subspan(next_));
    if (!ending() && model.times > 0) {
        const bool last_round = phase_ == Phase::body && rounds_ + 1 == model.times;
        add(std::span(model.repeat).subspan(last_round ? next_ : 0));
    }
    if (!ending()) add(model.loop, true);
    add(std::span(model.end).subspan(ending() ? next_ : 0));
}

}  // namespace extkit::multitask
