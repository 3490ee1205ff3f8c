// Events from the host: their fields, and the steps that were worked out ahead.

#include <array>

#include "model/machine_actions.hpp"
#include "runtime/machine/interpreter.hpp"

namespace extkit::machine {

/// Takes the step for an event whose fields are in place.
inline bool Interpreter::follow(EventId event) {
    const Shortcut* shortcut = &row_.first[event & row_.mask];
    if (mode_ != Mode::direct || (shortcut->key & ~Shortcut::elaborate) != event) return send_generally(event);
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

/// `pick` gives the value of the field at a place.
template <typename Pick>
Sent Interpreter::deliver(EventId event, const Layout& layout, Pick pick) {
    if (busy()) [[unlikely]]
        return enqueue(event, layout, pick);
    std::size_t place = 0;
    for (const FieldSlot field : layout.slots) {
        const Value& value = pick(place++);
        if (!can_hold(field.type, value)) return Sent::bad_field;
        fields_[field.slot] = operand_of(value);
    }
    return follow(event) ? Sent::taken : Sent::not_taken;
}

/// For an event from a callback, which must leave the fields of the present event alone.
template <typename Pick>
Sent Interpreter::enqueue(EventId event, const Layout& layout, Pick pick) {
    const std::size_t count = layout.slots.size();
    for (std::size_t place = 0; place < count; ++place) {
        if (!can_hold(layout.slots[place].type, pick(place))) return Sent::bad_field;
    }
    if (!running() || overflowed_) return Sent::not_taken;
    const std::uint32_t payload = count == 0 ? no_id : progress_.payloads.add(layout.defaults);
    for (std::size_t place = 0; place < count; ++place) progress_.payloads.row(payload)[place] = pick(place);
    arm({.due = progress_.now, .event = event, .payload = payload});
    mode_ = Mode::interrupted;
    return Sent::not_taken;
}

Sent Interpreter::send(EventId event, std::span<const Value> fields) {
    if (event >= known_events_) return Sent::not_taken;
    const Layout& layout = table_->layout(event);
    if (fields.size() > layout.slots.size()) return Sent::bad_field;
    return deliver(event, layout, [fields, &layout](std::size_t place) -> const Value& {
        return place < fields.size() ? fields[place] : layout.defaults[place];
    });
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
    return deliver(event, layout, [&values](std::size_t place) -> const Value& { return *values[place]; });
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
