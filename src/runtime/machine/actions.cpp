// Guards and actions.

#include "runtime/machine/interpreter.hpp"

namespace extkit::machine {

Operand Interpreter::compute(const Formula& formula) {
    const Operand result = evaluate(formula, *table_, progress_.variables, configuration());
    if (result.failed()) {
        if (on_trace_) on_trace_({Trace::Kind::error, formula.expression->text});
        raise(table_->error);
    }
    return result;
}

/// An action that fails ends its block.
void Interpreter::run_each(const Commands& commands) {
    work_ += commands.size();
    for (const Command& command : commands) {
        const Action& action = *command.action;
        if (action.kind == Action::Kind::set && !assign(command)) return;
        if (on_trace_) on_trace_({Trace::Kind::action, action.name, &action});
        switch (action.kind) {
            case Action::Kind::set: break;
            case Action::Kind::raise: raise(command.subject); break;
            case Action::Kind::call:
                if (on_call_) on_call_({command.subject, action.name, action.arguments});
                break;
            case Action::Kind::send:
                arm({.due = progress_.now + command.delay, .event = command.subject, .send_id = command.send_id});
                break;
            case Action::Kind::cancel:
                progress_.agenda.drop_if([&](const Timer& timer) { return timer.send_id == command.send_id; });
        }
    }
}

bool Interpreter::assign(const Command& command) {
    const Operand result = compute(command.value);
    if (result.failed()) return false;
    Value& variable = progress_.variables[command.subject];
    if (auto* number = std::get_if<double>(&variable)) {
        *number = result.number;
    } else if (auto* text = std::get_if<std::string>(&variable)) {
        *text = *result.text;
    } else {
        variable = result.number != 0;
    }
    changed_ = true;
    return true;
}

void Interpreter::raise(EventId event) {
    overflowed_ |= raised_.size() >= limits_.queued;
    if (!overflowed_) raised_.push(event);
}

void Interpreter::arm(const Timer& timer) {
    overflowed_ |= progress_.agenda.size() >= limits_.queued;
    if (!overflowed_) progress_.agenda.arm(timer);
}

}  // namespace extkit::machine
