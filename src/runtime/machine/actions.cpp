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
        } else if (command->action->kind == Action::Kind::when) {
            const Operand result = compute(command->value);
            if (result.failed()) return;
            const Value holds = result.number == 1;
            announce(*command, {&holds, 1});
            if (result.number != 1) command += command->subject;
        } else if (!perform(*command)) {
            return;
        }
    }
}

bool Interpreter::perform(const Command& command) {
    const Action::Kind kind = command.action->kind;
    if (kind == Action::Kind::call) return call_host(command);
    if (kind == Action::Kind::set) {
        const Operand result = compute(command.value);
        if (result.failed()) return false;
        store(result, progress_.variables[command.subject]);
        changed_ = true;
        announce(command);
        return true;
    }
    if (kind != Action::Kind::cancel) return post(command);
    announce(command);
    progress_.agenda.drop_if([&](const Timer& timer) {
        if (timer.send_id == command.send_id) progress_.payloads.release(timer.payload);
        return timer.send_id == command.send_id;
    });
    return true;
}

bool Interpreter::call_host(const Command& command) {
    Call call = command.call;
    if (!command.computed.empty()) {
        const auto arguments = std::span(arguments_).subspan(command.subject, call.arguments.size());
        if (!compute_all(command, arguments)) return false;
        call.arguments = arguments;
    }
    announce(command, call.arguments);
    if (on_call_) on_call_(call);
    return true;
}

/// A `Raise` or a `Send`.
bool Interpreter::post(const Command& command) {
    std::span<const Value> fields = table_->layout(command.subject).defaults;
    if (!command.computed.empty()) {
        std::ranges::copy(fields, outgoing_.begin());
        if (!compute_all(command, outgoing_)) return false;
        fields = std::span(outgoing_).first(fields.size());
    }
    Time delay = command.delay;
    if (!command.value.empty()) {
        const Operand seconds = compute(command.value);
        if (seconds.failed()) return false;
        delay = from_seconds(seconds.number);
    }
    announce(command, fields, delay);
    const std::uint32_t payload = command.computed.empty() || overflowed_ ? no_id : progress_.payloads.add(fields);
    if (command.action->kind == Action::Kind::raise) {
        raise(command.subject, payload);
    } else {
        arm({.due = progress_.now + delay, .event = command.subject, .send_id = command.send_id, .payload = payload});
    }
    return true;
}

/// Nothing if it is computed and that fails.
std::optional<Time> Interpreter::delay_of(const Edge& edge) {
    if (edge.computed_delay.empty()) return edge.delay;
    const Operand seconds = compute(edge.computed_delay);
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
