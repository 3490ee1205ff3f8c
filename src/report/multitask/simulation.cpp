#include "report/multitask/simulation.hpp"

#include <algorithm>

#include "base/json_writer.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "model/plane.hpp"
#include "report/output/table.hpp"
#include "report/output/terminal.hpp"

namespace extkit::multitask {

namespace {

std::string point_text(Point point) {
    return short_number(point.x, 2) + ", " + short_number(point.y, 2);
}

double length_of(const std::vector<Point>& path) {
    double sum = 0;
    for (std::size_t i = 1; i < path.size(); ++i) sum += distance(path[i - 1], path[i]);
    return sum;
}

std::string call_text(const Event& event) {
    std::string text(event.call);
    for (const machine::Value& argument : event.arguments) {
        if (const auto* number = std::get_if<double>(&argument)) text += " " + short_number(*number);
        if (const auto* string = std::get_if<std::string>(&argument)) text += " " + *string;
        if (const auto* flag = std::get_if<bool>(&argument)) text += *flag ? " true" : " false";
    }
    return text;
}

std::string details_of(const Event& event) {
    const std::string lasting = " (" + short_number(event.duration, 2) + " s)";
    switch (event.kind) {
        case EventKind::step: return std::string(event.step) + lasting;
        case EventKind::posture: return std::string(event.posture) + lasting;
        case EventKind::walk:
            return short_number(length_of(event.path), 2) + " m to " + point_text(event.path.back()) + lasting;
        case EventKind::call: return call_text(event);
        case EventKind::stop: return "at " + point_text(event.path.front());
        case EventKind::start: return targets_of(event);
        default: return reasons_of(event);
    }
}

std::string names_text(std::span<const std::string_view> names) {
    std::string text;
    for (const std::string_view name : names) text += (text.empty() ? "" : ", ") + std::string(name);
    return text.empty() ? "-" : text;
}

std::string actors_text(const Simulation& simulation, bool colour) {
    const auto has_brain = [](const auto& actor) { return !actor.second.brain.empty(); };
    const bool brains = std::any_of(simulation.actors.begin(), simulation.actors.end(), has_brain);
    Table table({{"actor"}, {"position"}, {"posture"}, {"active"}, {"still queued"}, {brains ? "brain" : ""}});
    for (const auto& [name, state] : simulation.actors) {
        const std::string slot = state.slot_object.empty() ? "" : " (" + std::string(state.slot_object) + ")";
        table.add_row({std::string(name), point_text(state.position) + slot, std::string(state.posture),
                       names_text(state.active), names_text(state.queue), brains ? names_text(state.brain) : ""});
    }
    return table.text(colour, 2);
}

std::string objects_text(const Simulation& simulation, bool colour) {
    Table table({{"object"}, {"position"}, {"carried by"}, {"places taken"}});
    for (const auto& [name, state] : simulation.objects) {
        table.add_row({std::string(name), point_text(state.position),
                       std::string(state.carrier.empty() ? "-" : state.carrier),
                       state.taken == 0 ? "-" : std::to_string(state.taken)});
    }
    return table.text(colour, 2);
}

std::optional<std::string_view> or_null(std::string_view name) {
    return name.empty() ? std::nullopt : std::optional(name);
}

JsonWriter& write_point(JsonWriter& json, Point point) {
    return json.array(std::array{point.x, point.y});
}

void write_event(JsonWriter& json, const Event& event) {
    json.begin_object().field("time", event.time).field("actor", event.actor).field("event", to_string(event.kind));
    json.field("interaction", or_null(event.interaction));
    if (event.kind == EventKind::step) json.field("step", event.step).field("duration", event.duration);
    if (event.kind == EventKind::posture) json.field("posture", event.posture).field("duration", event.duration);
    if (event.kind == EventKind::walk) {
        json.field("duration", event.duration).field("distance", length_of(event.path)).key("path").begin_array();
        for (const Point point : event.path) write_point(json, point);
        json.end_array();
    }
    if (event.kind == EventKind::stop) write_point(json.key("position"), event.path.front());
    if (event.kind == EventKind::start || event.kind == EventKind::step) {
        json.key("targets").begin_object();
        for (const auto& [name, thing] : event.targets) json.field(name, thing);
        json.end_object().key("hands").begin_object();
        json.field("left", or_null(event.left)).field("right", or_null(event.right)).end_object();
    }
    if (event.kind == EventKind::call) {
        json.field("call", event.call).key("arguments").begin_array();
        for (const machine::Value& argument : event.arguments)
            std::visit([&json](const auto& value) { json.value(value); }, argument);
        json.end_array();
    }
    if (!event.because.empty()) {
        json.key("because").begin_array();
        for (const Reason& reason : event.because) {
            json.begin_object().field("interaction", or_null(reason.interaction)).key("parts").array(reason.parts);
            json.field("cause", to_string(reason.cause)).field("actor", or_null(reason.actor));
            json.field("message", reason.message).end_object();
        }
        json.end_array();
    }
    json.end_object();
}

}  // namespace

std::string reasons_of(const Event& event) {
    std::string text;
    for (const Reason& reason : event.because) text += (text.empty() ? "" : "; ") + reason.message;
    return text;
}

std::string targets_of(const Event& event) {
    std::string text;
    for (const auto& [name, thing] : event.targets) {
        if (name != thing) text.append(text.empty() ? "" : ", ").append(name).append(": ").append(thing);
    }
    return text;
}

std::string simulation_text(const Simulation& simulation, bool colour) {
    Table table({{"time", Align::right}, {"actor"}, {"event"}, {"interaction"}, {}});
    for (const Event& event : simulation.events) {
        table.add_row({fixed_number(event.time, 2), std::string(event.actor), std::string(to_string(event.kind)),
                       std::string(event.interaction), details_of(event)});
    }
    std::string text = table.empty() ? "nothing happens\n" : table.text(colour);
    text += "\nafter " + short_number(simulation.duration) + " s:\n" + actors_text(simulation, colour);
    if (!simulation.objects.empty()) text += "\n" + objects_text(simulation, colour);
    for (const Stall& stall : simulation.stalls)
        text += "\n" + styled(printable(stall.message), Style::red, colour) + "\n";
    return text;
}

std::string simulation_json(const Simulation& simulation) {
    JsonWriter json;
    json.begin_object().key("events").begin_array();
    for (const Event& event : simulation.events) write_event(json, event);
    json.end_array().key("actors").begin_object();
    for (const auto& [name, state] : simulation.actors) {
        write_point(json.key(name).begin_object().key("active").array(state.active).key("position"), state.position);
        json.field("heading", state.heading).field("posture", state.posture).key("queue").array(state.queue);
        if (!state.slot_object.empty()) {
            json.key("slot")
                .begin_object()
                .field("kind", state.slot_kind)
                .field("object", state.slot_object)
                .end_object();
        }
        if (!state.brain.empty()) json.key("brain").array(state.brain);
        json.end_object();
    }
    json.end_object().key("objects").begin_object();
    for (const auto& [name, state] : simulation.objects) {
        write_point(json.key(name).begin_object().key("position"), state.position);
        json.field("carrier", or_null(state.carrier)).field("taken", state.taken).end_object();
    }
    json.end_object().field("time", simulation.duration).key("stalls").begin_array();
    for (const Stall& stall : simulation.stalls) {
        json.begin_object().field("kind", to_string(stall.kind)).key("actors").array(stall.actors);
        json.field("message", stall.message).end_object();
    }
    json.end_array().key("limits").begin_array();
    if (simulation.cut_short) json.value("events");
    if (simulation.search_cut_short) json.value("search");
    if (simulation.crowded) json.value("active");
    return json.end_array().end_object().finish();
}

}  // namespace extkit::multitask
