#pragma once

// One run of an interaction: how far it has got, and which step it has to offer.

#include <cstdint>
#include <vector>

#include "extkit/runtime/multitask_scheduler.hpp"
#include "runtime/multitask/search.hpp"

namespace extkit::multitask {

/// Less than this counts as no time.
inline constexpr double no_length = 1e-6;

/// Times are kept to whole nanoseconds, so that three steps of 0.1 seconds end just when an order at 0.3 is due.
inline double instant(double seconds) {
    return std::round(seconds * 1e9) / 1e9;
}

/// SplitMix64. The standard library's distributions differ between platforms, and traces must not.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15;
        bits = (bits ^ bits >> 30U) * 0xBF58'476D'1CE4'E5B9;
        bits = (bits ^ bits >> 27U) * 0x94D0'49BB'1331'11EB;
        return bits ^ bits >> 31U;
    }

    [[nodiscard]] std::uint64_t state() const { return state_; }

    /// From 0 up to 1.
    double share() { return std::ldexp(static_cast<double>(next() >> 11U), -53); }

private:
    std::uint64_t state_;
};

class Activity {
public:
    enum class Phase : std::uint8_t { begin, body, end };

    struct Progress {
        Phase phase = Phase::begin;
        std::size_t next = 0;      ///< Among the steps of the phase.
        std::uint32_t rounds = 0;  ///< Of the `repeat`; or 1, once the loop has had a turn.
        bool has_stepped = false;
        std::vector<double> ready_at;  ///< For each step of the loop.
    };

    Activity(InteractionId id, const Interaction& interaction);

    [[nodiscard]] const Progress& progress() const { return progress_; }
    /// Goes on from there. What lies beyond the interaction's steps or rounds counts as their end.
    void resume(Progress progress);
    /// The steps that `Progress::next` counts in that phase.
    [[nodiscard]] const std::vector<Step>& steps_of(Phase phase) const;

    [[nodiscard]] InteractionId id() const { return id_; }
    [[nodiscard]] const Interaction& interaction() const { return *interaction_; }

    [[nodiscard]] bool has_stepped() const { return progress_.has_stepped; }
    /// Whether it has only its `end` steps left.
    [[nodiscard]] bool ending() const { return progress_.phase == Phase::end; }
    [[nodiscard]] bool finished() const { return ending() && progress_.next == interaction_->end.size(); }
    [[nodiscard]] bool ends_by_itself() const { return ending() || !interaction_->repeat.empty(); }
    /// Whether it is ending, or would make way for `newcomer`.
    [[nodiscard]] bool yields_to(const Interaction& newcomer) const;

    [[nodiscard]] bool offers_step(double now) const;
    /// When a cooldown next runs out. Infinite if none is running.
    [[nodiscard]] double next_offer(double now) const;
    /// It must offer one.
    const Step& take_step(double now, Random& random);
    /// Skips to the `end` steps, unless it is there already.
    void stop(std::vector<Reason> reasons);
    /// Its steps that are still to come, each once, in the order of their next turns.
    [[nodiscard]] std::vector<const Step*> future_steps() const;

    std::vector<Binding> bindings;  ///< Once it has lapsed, the thing of one is `none` if that has been removed.
    std::vector<Aim> aims;
    std::vector<Index> places;   ///< The surfaces on which it holds a place.
    std::vector<Index> carries;  ///< The portable things that it holds.
    std::vector<Index> placed;   ///< As in `Request`.
    std::vector<Symbol> puts;    ///< As in `Request`.
    std::vector<Reason> because;
    double waiting_since = 0;
    std::uint64_t turn = 0;  ///< Orders those that have waited equally long.
    bool lapsed = false;     ///< Its parts can no longer hold, so they are left out while it ends.

private:
    void skip_what_is_done();
    [[nodiscard]] bool can_draw(std::size_t step, double now) const;
    const Step& draw(double now, Random& random);

    InteractionId id_;
    const Interaction* interaction_;
    Progress progress_;
};

}  // namespace extkit::multitask
