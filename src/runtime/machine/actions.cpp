// Guards and actions.

#include <algorithm>

#include "runtime/machine/interpreter.hpp"

namespace extkit::machine {

bool Interpreter::try_guard(const Edge& edge) {
    // A restored run must draw and ask no more often than the one that was saved.
    if (resuming_) return edge.guard.is_repeatable() && compute(edge.guard).number == 1;
    const bool passed = compute(edge.guard).number == 1;
    if (!passed && on_decision_) on_decision_({false, edge.source, edge.transition});
    return passed;
}

Operand Interpreter::evaluated(const Formula& formula) {
    if (formula.outcomes != 0)
        return {formula.compare(progress_.variables.data(), fields_.data()) ? 1.0 : 0.0, nullptr};
    return evaluate(formula, *table_,
                    {.variables = progress_.variables,
                     .configuration = configuration(),
                     .fields = fields_.data(),
                     .dt = dt_,
                     .random = &progress_.random,
                     .host = &on_function_,
                     .answers = answers_.data()});
}

/// The same, and a failure raises the error event.
Operand Interpreter::compute(const Formula& formula) {
    const Operand result = evaluated(formula);
    if (result.failed()) {
        if (on_trace_) on_trace_({Trace::Kind::error, formula.expression->text});
        raise(table_->error);
    }
    return result;
}

/// Fills in the computed arguments or fields, which have their types already.
bool Interpreter::compute_all(const Command& command, std::span<Value> values) {
    for (const ComputedValue& each : command.computed) {
        const Operand result = compute(each.formula);
        if (result.failed()) return false;
        store(result, values[each.place]);
    }
    return true;
}

/// An action that fails ends its block.
void Interpreter::run_each(const Commands& commands) {
    work_ += commands.size();
    for (auto command = commands.begin(); command != commands.end(); ++command) {
        if (command->action == nullptr) {
            command += command->subject;
            continue;
        }
        switch (command->action->kind) {
            case Action::Kind::call:
                if (command->computed.empty()) {
                    announce(*command, command->call.arguments);
                    if (on_call_) on_call_(command->call);
                } else if (!call_computed(*command)) {
                    return;
                }
                break;
            case Action::Kind::set:
                if (!assign(*command)) return;
                break;
            case Action::Kind::raise:
            case Action::Kind::send:
                if (!post(*command)) return;
                break;
            case Action::Kind::cancel: cancel(*command); break;
            case Action::Kind::when: {
                const Operand result = compute(command->value);
                if (result.failed()) return;
                const Value holds = result.number == 1;
                announce(*command, {&holds, 1});
                if (result.number != 1) command += command->subject;
            }
        }
    }
}

bool Interpreter::call_computed(const Command& command) {
    const auto arguments = std::span(arguments_).subspan(command.subject, command.call.arguments.size());
    if (!compute_all(command, arguments)) return false;
    announce(command, arguments);
    if (on_call_) on_call_({command.call.id, command.call.name, arguments});
    return true;
}

bool Interpreter::assign(const Command& command) {
    const Operand result = compute(command.value);
    if (result.failed()) return false;
    store(result, progress_.variables[command.subject]);
    changed_ = true;
    announce(command);
    return true;
}

void Interpreter::cancel(const Command& command) {
    announce(command);
    progress_.agenda.drop_if([&](const Timer& timer) {
        if (timer.send_id == command.send_id) progress_.payloads.release(timer.payload);
        return timer.send_id == command.send_id;
    });
}

/// A `Raise` or a `Send`.
bool Interpreter::post(const Command& command) {
    std::span<const Value> fields = table_->layout(command.subject).defaults;
    if (!command.computed.empty()) {
        std::ranges::copy(fields, outgoing_.begin());
        if (!compute_all(command, outgoing_)) return false;
        fields = std::span(outgoing_).first(fields.size());
    }
    const std::optional<Time> delay = command.value.empty() ? command.delay : computed_delay(command.value);
    if (!delay) return false;
    announce(command, fields, *delay);
    const std::uint32_t payload = command.computed.empty() || overflowed_ ? no_id : progress_.payloads.add(fields);
    if (command.action->kind == Action::Kind::raise) {
        raise(command.subject, payload);
    } else {
        arm({.due = progress_.now + *delay, .event = command.subject, .send_id = command.send_id, .payload = payload});
    }
    return true;
}

std::optional<Time> Interpreter::computed_delay(const Formula& formula) {
    const Operand seconds = compute(formula);
    return seconds.failed() ? std::nullopt : std::optional(from_seconds(seconds.number));
}

void Interpreter::raise(EventId event, std::uint32_t payload) {
    overflowed_ |= raised_.size() >= limits_.queued;
    if (!overflowed_) raised_.push({event, payload});
}

void Interpreter::arm(const Timer& timer) {
    overflowed_ |= progress_.agenda.size() >= limits_.queued;
    if (!overflowed_) progress_.agenda.arm(timer);
}

}  // namespace extkit::machine
