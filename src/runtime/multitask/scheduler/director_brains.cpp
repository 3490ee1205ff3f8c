// A statechart as an actor's brain: its `Do` gives orders, and it receives their outcomes as events.

#include <utility>

#include "model/playbook_checks.hpp"
#include "runtime/multitask/reasons.hpp"
#include "runtime/multitask/scheduler/director.hpp"

namespace extkit::multitask {

std::vector<std::string_view> Brain::states() const {
    if (wreck) return wreck->states;
    std::vector<std::string_view> names;
    for (const machine::StateId leaf : machine.active()) names.push_back(machine.chart().name(leaf));
    return names;
}

void Director::add_brain(Performer& performer) {
    performer.brain =
        std::make_unique<Brain>(Brain{machine::Instance(program_.brains.at(performer.model->brain)), now_});
    performer.brain->machine.on_call([this, &performer](const machine::Call& call) { carry_out(performer, call); });
}

void Director::carry_out(Performer& performer, const machine::Call& call) {
    if (drives_actor(call.name)) {
        for (const machine::Value& argument : call.arguments) {
            const auto* name = std::get_if<std::string>(&argument);
            const InteractionId id = name ? program_.interaction_names.find(*name) : none;
            if (id == none) {
                // Only a computed name can be unknown.
                emit(performer, EventKind::fail, host_.keep(name ? *name : "")).because = {unknown_reason()};
            } else if (call.name == "cancel") {
                cancel(performer, id);
            } else {
                enqueue(performer, {id});
            }
        }
        return;
    }
    Event& event = emit(performer, EventKind::call, std::string_view());
    event.call = call.name;
    // Arguments that stand in the definition live as long as it does. Those of the call may not.
    const auto [first, last] = program_.written_arguments.equal_range(call.name);
    const auto written =
        std::find_if(first, last, [&](const auto& entry) { return std::ranges::equal(entry.second, call.arguments); });
    if (written != last) {
        event.arguments = written->second;
    } else {
        event.arguments = arguments_.emplace_back(call.arguments.begin(), call.arguments.end());
    }
}

void Director::send(Performer& performer, Brain::Input input) {
    performer.brain->inbox.push_back(std::move(input));
    appoint({now_, Appointment::Kind::brain, ++counter_, performer.thing});
}

void Director::run_brain(Performer& performer) {
    if (!performer.brain) return;
    Brain& brain = *performer.brain;
    if (brain.wreck) return brain.inbox.clear();
    if (brain.machine.status() == machine::Status::ready) {
        for (const Brain::Input& input : brain.inbox) {
            if (input.value) brain.machine.set(input.name, *input.value);
        }
        std::erase_if(brain.inbox, [](const Brain::Input& input) { return input.value.has_value(); });
        // From a state that is saved, and without a draw, which would change what the actor's loops do.
        brain.machine.seed(~performer.random.state());
        brain.machine.start();
    }
    const machine::Time born = machine::from_seconds(brain.born);
    const machine::Time elapsed = machine::from_seconds(now_) - born - brain.machine.now();
    if (elapsed.count() > 0) brain.machine.advance(elapsed);
    while (!brain.inbox.empty()) {
        for (const Brain::Input& input : std::exchange(brain.inbox, {})) {
            if (!performer.count_act(now_)) continue;
            if (input.value) {
                brain.machine.set(input.name, *input.value);
            } else {
                brain.machine.send(input.name);
            }
        }
    }

    const std::optional<machine::Time> timer = brain.machine.next_timer();
    if (!timer || brain.machine.status() != machine::Status::running) return;
    const double alarm = instant(machine::to_seconds(born + brain.machine.now() + *timer));
    if (alarm <= now_ || alarm == std::exchange(brain.alarm, alarm)) return;
    appoint({alarm, Appointment::Kind::brain, ++counter_, performer.thing});
}

}  // namespace extkit::multitask
