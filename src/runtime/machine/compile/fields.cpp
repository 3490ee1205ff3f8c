// Which fields each event carries: those of the declared event that it extends, and its own.

#include <algorithm>
#include <string>
#include <utility>

#include "model/machine_actions.hpp"
#include "runtime/machine/compile/compile.hpp"
#include "runtime/machine/compile/formula.hpp"

namespace extkit::machine {
namespace {

class LayoutMaker {
public:
    explicit LayoutMaker(Table& table) : table_(table) {}

    void run() {
        const auto count = static_cast<EventId>(table_.events.names().size());
        std::vector<const EventType*> declared(count);
        for (const EventType& event : table_.model.events) {
            if (without_wildcard(event.name) == event.name && event.name != "*") {
                const EventType*& first = declared[table_.events.find(event.name)];
                if (first == nullptr) first = &event;
            } else if (!event.name.empty()) {
                refuse(event.origin, "`Event` declares one event, not the pattern " + ticked(event.name));
            }
        }
        // The families around the present event, with where each ends.
        std::vector<std::pair<EventId, const Layout*>> around{{count, &table_.layouts.emplace_back()}};
        for (EventId event = 0; event < count; ++event) {
            while (around.back().first <= event) around.pop_back();
            if (declared[event] != nullptr) {
                around.emplace_back(table_.events.family(event).end, &extend(*around.back().second, *declared[event]));
            }
            table_.carried.push_back(around.back().second);
        }
        table_.sizes.slots = slots_.size();
    }

private:
    const Layout& extend(const Layout& stem, const EventType& event) {
        Layout& layout = table_.layouts.emplace_back(stem);
        layout.origin = event.origin;
        for (const Variable& field : event.fields) {
            const std::size_t place = layout.find(field.name);
            if (place == most_fields) {
                refuse(field.origin, "an event can have at most " + std::to_string(most_fields) + " fields");
                break;
            }
            if (place == layout.fields.size()) add(layout, field);
            if (place < stem.fields.size()) change_default(layout, place, field);
        }
        table_.sizes.fields = std::max(table_.sizes.fields, layout.fields.size());
        return layout;
    }

    void add(Layout& layout, const Variable& field) {
        const auto slot = slots_.emplace(field.name, static_cast<std::uint32_t>(slots_.size())).first;
        layout.fields.push_back(field);
        layout.defaults.push_back(field.value);
        layout.slots.push_back({slot->second, type_of(field.value)});
    }

    void change_default(Layout& layout, std::size_t place, const Variable& field) {
        const Type type = layout.slots[place].type;
        if (type == type_of(field.value)) {
            layout.fields[place] = field;
            layout.defaults[place] = field.value;
            return;
        }
        refuse(field.origin, ticked(field.name) + " is " + described(type) + " in the event that this one extends")
            .related = layout.fields[place].origin;
    }

    Problem& refuse(Origin origin, std::string message) {
        return table_.problems.emplace_back(Problem{.message = std::move(message), .origin = origin});
    }

    Table& table_;
    std::unordered_map<std::string_view, std::uint32_t> slots_;
};

}  // namespace

void lay_out_fields(Table& table) {
    LayoutMaker(table).run();
}

}  // namespace extkit::machine
