// Stopping a run that does not complete.

#include <algorithm>
#include <string>
#include <utility>

#include "runtime/machine/interpreter.hpp"

namespace extkit::machine {
namespace {

/// Returns the last repetition of the cycle in `taken`, from its first state in source order. Empty if nothing repeats.
std::vector<const Edge*> last_lap(const std::vector<const Edge*>& taken) {
    if (taken.empty()) return {};
    const auto before = std::find(taken.rbegin() + 1, taken.rend(), taken.back());
    if (before == taken.rend()) return {};
    std::vector<const Edge*> lap(before.base(), taken.end());
    std::rotate(lap.begin(), std::min_element(lap.begin(), lap.end()), lap.end());
    return lap;
}

}  // namespace

/// False, with the instance stopped, if that is one step too many.
bool Interpreter::count_step() {
    if (overflowed_) {
        stop_runaway("more than " + std::to_string(limits_.queued) + " events are waiting");
    } else if (++steps_ > limits_.steps) {
        stop_runaway("the machine does not come to rest");
    } else if (++work_ > limits_.work) {
        stop_runaway("one input takes more than " + std::to_string(limits_.work) + " steps and actions");
    }
    return running();
}

bool Interpreter::near_a_limit() const {
    // The steps of one instant may hold a cycle as long as the chart, so half of them are watched.
    return steps_ > limits_.steps / 2 || work_ > limits_.work - limits_.work / 100 ||
           (steps_ > 0 && std::max(raised_.size(), progress_.agenda.size()) > limits_.queued / 2 &&
            recent_.size() < limits_.steps);
}

void Interpreter::stop_runaway(const std::string& what) {
    constexpr std::size_t most_named = 12;
    Fault fault{.kind = Fault::Kind::runaway, .message = what};
    const auto lap = last_lap(recent_);
    for (const Edge* edge : lap) fault.cycle.push_back(edge->source);
    if (!lap.empty()) {
        fault.origin = lap[0]->transition->origin;
        fault.message += ": it goes round ";
        for (std::size_t i = 0; i < std::min(lap.size(), most_named); ++i) {
            fault.message += ticked(table_->name(lap[i]->source)) + " -> ";
        }
        fault.message += (lap.size() > most_named ? "... -> " : "") + ticked(table_->name(lap[0]->source));
    }
    fail(std::move(fault));
}

void Interpreter::fail(Fault fault) {
    progress_.status = Status::failed;
    fault_ = std::make_shared<const Fault>(std::move(fault));
    raised_.clear();
    recent_ = {};
}

}  // namespace extkit::machine
