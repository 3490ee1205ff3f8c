// Events from the host: their fields, and the steps that were worked out ahead.

#include <array>

#include "model/machine_actions.hpp"
#include "runtime/machine/interpreter.hpp"

namespace extkit::machine {

/// Takes the step for an event whose fields are in place.
inline bool Interpreter::follow(EventId event) {
    const Shortcut* shortcut = &row_.first[event & row_.mask];
    if (mode_ != Mode::direct || !shortcut->is_for(event)) return send_generally(event);
    while (const Formula* guard = shortcut->guard) {
        if (guard->outcomes != 0) {
            if (guard->compare(progress_.variables.data(), fields_.data())) break;
        } else {
            const Operand verdict = evaluated(*guard);
            if (verdict.failed()) return send_generally(event);
            if (verdict.number == 1) break;
        }
        shortcut = shortcut->otherwise;
        if (shortcut == nullptr) return send_generally(event);
        if (shortcut->leaf == no_state) return false;
    }
    if (shortcut->edge == no_id) {
        swap_leaf(*shortcut);
    } else {
        send_by(*shortcut);
    }
    return true;
}

inline bool Interpreter::load(FieldSlot field, const Value& value) {
    if (!can_hold(field.type, value)) return false;
    fields_[field.slot] = operand_of(value);
    return true;
}

Sent Interpreter::send_with_values(EventId event, std::span<const Value> fields) {
    if (event >= known_events_) return Sent::not_taken;
    const Layout& layout = table_->layout(event);
    if (busy() || fields.size() != layout.slots.size()) return send_partly(event, fields);
    const Value* value = fields.data();
    for (const FieldSlot field : layout.slots) {
        if (!load(field, *value++)) return Sent::bad_field;
    }
    return follow(event) ? Sent::taken : Sent::not_taken;
}

bool Interpreter::send_without_values(EventId event) {
    if (event >= known_events_) return false;
    if (!busy() && table_->layout(event).slots.empty()) return follow(event);
    return send_partly(event, {}) == Sent::taken;
}

Sent Interpreter::send_partly(EventId event, std::span<const Value> fields) {
    const Layout& layout = table_->layout(event);
    if (fields.size() > layout.slots.size()) return Sent::bad_field;
    std::array<const Value*, most_fields> values;
    for (std::size_t place = 0; place < layout.slots.size(); ++place) {
        values[place] = place < fields.size() ? &fields[place] : &layout.defaults[place];
    }
    return deliver(event, std::span(values).first(layout.slots.size()));
}

Sent Interpreter::send_by_name(EventId event, std::span<const NamedValue> fields) {
    if (event >= known_events_) return Sent::not_taken;
    const Layout& layout = table_->layout(event);
    std::array<const Value*, most_fields> values;
    for (std::size_t place = 0; place < layout.slots.size(); ++place) values[place] = &layout.defaults[place];
    for (const NamedValue& field : fields) {
        const std::size_t place = layout.find(field.name);
        if (place == layout.slots.size()) return Sent::bad_field;
        values[place] = &field.value;
    }
    return deliver(event, std::span(values).first(layout.slots.size()));
}

/// `values` has one for each field.
Sent Interpreter::deliver(EventId event, std::span<const Value*> values) {
    if (busy()) return enqueue(event, values);
    for (std::size_t place = 0; place < values.size(); ++place) {
        if (!load(table_->layout(event).slots[place], *values[place])) return Sent::bad_field;
    }
    return follow(event) ? Sent::taken : Sent::not_taken;
}

/// For an event from a callback, which must leave the fields of the present event alone.
Sent Interpreter::enqueue(EventId event, std::span<const Value*> values) {
    const Layout& layout = table_->layout(event);
    for (std::size_t place = 0; place < values.size(); ++place) {
        if (!can_hold(layout.slots[place].type, *values[place])) return Sent::bad_field;
    }
    if (!running() || overflowed_) return Sent::not_taken;
    const std::uint32_t payload = values.empty() ? no_id : progress_.payloads.add(layout.defaults);
    for (std::size_t place = 0; place < values.size(); ++place) progress_.payloads.row(payload)[place] = *values[place];
    arm({.due = progress_.now, .event = event, .payload = payload});
    mode_ = Mode::interrupted;
    return Sent::not_taken;
}

bool Interpreter::send_generally(EventId event) {
    if (!running()) return false;
    begin_input();
    const bool taken = handle(event);
    changed_ |= table_->polls;
    end_input();
    return taken;
}

void Interpreter::send_by(const Shortcut& shortcut) {
    const Edge& edge = table_->edges[shortcut.edge];
    begin_input();
    if (edge.domain == no_state) {
        run(edge.commands);
        return end_input();
    }
    // Actions may ask which states are active, so those that have been left, or are still to be entered, are absent.
    listed_.clear();
    list_active(edge.domain);
    leave_listed(Trace::Kind::exit, &Vertex::on_exit);
    run(edge.commands);
    absent_ = {};
    progress_.leaves[0] = shortcut.leaf;
    listed_.clear();
    list_active(edge.domain);
    for (std::size_t i = 0; i < listed_.size(); ++i) {
        absent_ = std::span(listed_).subspan(i + 1);
        run((*table_)[listed_[i]].on_enter);
    }
    absent_ = {};
    end_input();
}

}  // namespace extkit::machine
