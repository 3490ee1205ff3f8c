// A statechart as an actor's brain: its `Do` gives orders, and it receives their outcomes as events.

#include <utility>

#include "model/playbook_checks.hpp"
#include "runtime/multitask/scheduler/director.hpp"

namespace extkit::multitask {

void Director::add_brain(Performer& performer) {
    performer.brain = std::make_unique<Brain>(Brain{machine::Instance(program_.brains.at(performer.model->brain))});
    performer.brain->machine.on_call([this, &performer](const machine::Call& call) {
        if (drives_actor(call.name)) {
            for (const machine::Value& name : call.arguments) {
                obey(performer, program_.interaction_names.find(std::get<std::string>(name)), call.name == "cancel");
            }
            return;
        }
        Event& event = emit(performer, EventKind::call, {});
        event.call = call.name;
        event.arguments = call.arguments;
    });
    agenda_.push({0, Appointment::Kind::brain, ++counter_, &performer});
}

void Director::send(Performer& performer, std::string event) {
    performer.brain->inbox.push_back(std::move(event));
    agenda_.push({now_, Appointment::Kind::brain, ++counter_, &performer});
}

void Director::run_brain(Performer& performer) {
    if (!performer.brain) return;
    Brain& brain = *performer.brain;
    brain.machine.start();
    const machine::Time elapsed = machine::from_seconds(now_) - brain.machine.now();
    if (elapsed.count() > 0) brain.machine.advance(elapsed);
    while (!brain.inbox.empty()) {
        for (const std::string& event : std::exchange(brain.inbox, {})) {
            if (performer.count_act(now_)) brain.machine.send(event);
        }
    }

    const std::optional<machine::Time> timer = brain.machine.next_timer();
    if (!timer || brain.machine.status() != machine::Status::running) return;
    const double alarm = instant(machine::to_seconds(brain.machine.now() + *timer));
    if (alarm <= now_ || alarm == std::exchange(brain.alarm, alarm)) return;
    agenda_.push({alarm, Appointment::Kind::brain, ++counter_, &performer});
}

}  // namespace extkit::multitask
