// A statechart in each of the formats of `write_graph`.

#include <algorithm>
#include <utility>

#include "base/names.hpp"
#include "extkit/report/state_graph.hpp"
#include "report/machine/diagram.hpp"
#include "report/machine/enums.hpp"
#include "report/machine/machine_words.hpp"
#include "runtime/machine/inspection.hpp"

namespace extkit {
namespace {

using namespace machine;

constexpr std::pair<std::string_view, std::vector<Action> State::*> action_blocks[] = {{"enter", &State::enter},
                                                                                       {"update", &State::update},
                                                                                       {"pause", &State::pause},
                                                                                       {"resume", &State::resume},
                                                                                       {"exit", &State::exit}};

/// By state, whether it is near enough to be shown. The ancestors of a shown state are shown too.
std::vector<bool> shown_states(const Table& table, const GraphOptions& options) {
    std::vector<bool> shown(table.vertices.size(), !options.around);
    if (!options.around) return shown;
    std::vector<std::vector<StateId>> neighbours(table.vertices.size());
    const auto join = [&](StateId a, StateId b) {
        neighbours[a].push_back(b);
        neighbours[b].push_back(a);
    };
    const StateId focus = *options.around;
    for (const Edge& edge : table.edges) {
        for (const StateId target : edge.targets) {
            join(edge.source, target);
            // The transitions of the states around it lead out of it too.
            if (table[edge.source].holds(focus)) join(focus, target);
        }
    }
    std::vector<StateId> centre;
    for (StateId id = focus; id < table[focus].end; ++id) centre.push_back(id);
    const auto steps = distances(neighbours, std::move(centre), options.depth);
    for (StateId id = table.root; id-- > 0;) {
        if (shown[id] || steps[id] != SIZE_MAX) shown[id] = shown[table[id].parent] = true;
    }
    return shown;
}

class ChartDrawing {
public:
    ChartDrawing(const Table& table, const GraphOptions& options)
        : table_(table),
          options_(options),
          shown_(shown_states(table, options)),
          boxes_(table.vertices.size(), Diagram::top) {}

    Diagram draw() {
        diagram_.name = table_.model.name;
        for (StateId id = 0; id < table_.root; ++id) {
            if (shown_[id]) boxes_[id] = diagram_.add(box_of(id));
        }
        draw_initial(table_.root, table_.model.initial);
        for (StateId id = 0; id < table_.root; ++id) {
            if (shown_[id]) draw_initial(id, table_.model.states[id].initial);
        }
        for (const Edge& edge : table_.edges) {
            if (shown_[edge.source]) draw_edge(edge);
        }
        return std::move(diagram_);
    }

private:
    [[nodiscard]] Diagram::Box box_of(StateId id) const {
        using Shape = Diagram::Shape;
        const State& state = table_.model.states[id];
        const Vertex& vertex = table_[id];
        Diagram::Box box{.title = state.name, .parent = boxes_[vertex.parent]};
        if (id == options_.around) box.tone = Diagram::Tone::focus;
        if (vertex.is_final()) box.shape = Shape::final;
        if (vertex.is_history()) {
            box.shape = Shape::marker;
            box.lines.emplace_back(state.kind == State::Kind::history ? "history" : "deep history");
        }
        if (vertex.is_parallel()) box.lines.emplace_back("parallel");
        if (std::find(shown_.begin() + vertex.first, shown_.begin() + vertex.end, true) !=
            shown_.begin() + vertex.end) {
            box.shape = vertex.is_parallel() ? Shape::parallel : Shape::compound;
        }
        for (const auto& [when, actions] : action_blocks) {
            for (const Action& action : state.*actions)
                box.lines.push_back(std::string(when) + " / " + in_words(action));
        }
        return box;
    }

    static void add_actions(std::vector<std::string>& lines, const std::vector<Action>& actions) {
        for (const Action& action : actions) lines.push_back("/ " + in_words(action));
    }

    void draw_initial(StateId id, const Initial& initial) {
        const Vertex& vertex = table_[id];
        std::vector<StateId> targets = vertex.initial;
        if (targets.empty() && vertex.is_compound()) targets.push_back(vertex.children[0]);
        std::erase_if(targets, [&](StateId target) { return !shown_[target]; });
        if (targets.empty()) return;
        const std::size_t from =
            vertex.is_history() ? boxes_[id] : diagram_.add({.shape = Diagram::Shape::start, .parent = boxes_[id]});
        Diagram::Arrow arrow{.from = from};
        add_actions(arrow.lines, initial.actions);
        draw_arrows(std::move(arrow), targets);
    }

    void draw_edge(const Edge& edge) {
        const Transition& transition = *edge.transition;
        Diagram::Arrow arrow{.from = boxes_[edge.source], .lines = {trigger_in_words(transition)}};
        if (transition.internal) arrow.lines[0] += " (internal)";
        add_actions(arrow.lines, transition.actions);
        if (edge.domain == no_state) {
            auto& lines = diagram_.boxes[arrow.from].lines;
            if (arrow.lines.size() == 1) lines.push_back(arrow.lines[0]);
            for (std::size_t i = 1; i < arrow.lines.size(); ++i) lines.push_back(arrow.lines[0] + ' ' + arrow.lines[i]);
            return;
        }
        if (transition.kind != Transition::Kind::to) arrow.line = Diagram::Line::bold;
        if (transition.kind == Transition::Kind::pop) {
            arrow.to = diagram_.add({.title = "pop", .shape = Diagram::Shape::marker});
            diagram_.arrows.push_back(std::move(arrow));
            return;
        }
        if (transition.kind != Transition::Kind::to)
            arrow.lines.push_back("(" + std::string(to_string(transition.kind)) + ")");
        draw_arrows(std::move(arrow), edge.targets);
    }

    /// Of several arrows for one transition, only the first lists its actions.
    void draw_arrows(Diagram::Arrow arrow, const std::vector<StateId>& targets) {
        for (const StateId target : targets) {
            if (!shown_[target]) continue;
            arrow.to = boxes_[target];
            diagram_.arrows.push_back(arrow);
            std::erase_if(arrow.lines, [](const std::string& line) { return line.starts_with("/ "); });
        }
    }

    const Table& table_;
    const GraphOptions& options_;
    std::vector<bool> shown_;
    std::vector<std::size_t> boxes_;
    Diagram diagram_;
};

void write_actions(JsonWriter& json, std::string_view key, const std::vector<Action>& actions) {
    json.key(key).begin_array();
    for (const Action& action : actions) {
        json.begin_object().field("kind", to_string(action.kind)).field("name", action.name);
        if (action.kind == Action::Kind::set) json.field("value", action.value.text);
        if (action.kind == Action::Kind::send) json.field("delay", action.delay).field("id", action.id);
        if (action.kind == Action::Kind::call) {
            json.key("arguments").begin_array();
            for (const Value& argument : action.arguments) write_value(json, argument);
            json.end_array();
        }
        json.end_object();
    }
    json.end_array();
}

void write_initial(JsonWriter& json, const Table& table, StateId id, const Initial& initial) {
    json.key("initial").begin_array();
    if (initial.targets.empty() && table[id].is_compound()) json.value(table.name(table[id].children[0]));
    for (const Reference& target : initial.targets) json.value(target.name);
    write_actions(json.end_array(), "initial_actions", initial.actions);
}

void write_transition(JsonWriter& json, const Table& table, const Edge& edge) {
    const Transition& transition = *edge.transition;
    json.begin_object().field("from", table.name(edge.source)).key("to").array(names_of(transition.targets));
    json.field("kind", to_string(transition.kind)).field("trigger", to_string(transition.trigger));
    json.key("events").array(names_of(transition.events));
    json.field("delay",
               transition.trigger == Transition::Trigger::after ? std::optional(transition.delay) : std::nullopt);
    json.field("guard", edge.guard.empty() ? std::nullopt : std::optional(transition.guard.text));
    write_actions(json.field("internal", transition.internal), "actions", transition.actions);
    json.end_object();
}

std::string chart_json(const Table& table, const std::vector<bool>& shown) {
    JsonWriter json;
    json.begin_object().field("kind", "machine").field("name", table.model.name);
    write_initial(json, table, table.root, table.model.initial);
    json.key("vars").begin_object();
    for (const Variable& variable : table.model.variables) write_value(json.key(variable.name), variable.value);
    json.end_object().key("events").array(table.events.names()).key("states").begin_array();
    for (StateId id = 0; id < table.root; ++id) {
        if (!shown[id]) continue;
        const State& state = table.model.states[id];
        json.begin_object().field("id", id).field("name", state.name).field("kind", to_string(state.kind));
        json.field("parent", state.parent == no_state ? std::nullopt : std::optional(table.name(state.parent)));
        write_initial(json, table, id, state.initial);
        for (const auto& [when, actions] : action_blocks) write_actions(json, when, state.*actions);
        json.end_object();
    }
    json.end_array().key("edges").begin_array();
    for (const Edge& edge : table.edges) {
        const auto is_shown = [&](StateId state) { return shown[state]; };
        if (shown[edge.source] && std::all_of(edge.targets.begin(), edge.targets.end(), is_shown)) {
            write_transition(json, table, edge);
        }
    }
    return json.end_array().end_object().finish();
}

std::string chart_header(const Chart& chart) {
    const Enumeration enumerations[] = {{"State", "state_names", names_of(chart.model().states)},
                                        {"Event", "event_names", {chart.events().begin(), chart.events().end()}},
                                        {"Variable", "variable_names", names_of(chart.model().variables)},
                                        {"Call", "call_names", {chart.calls().begin(), chart.calls().end()}}};
    return to_header(chart.model().name, enumerations);
}

}  // namespace

std::string write_graph(const Chart& chart, const GraphOptions& options) {
    const machine::Table& table = table_of(chart);
    if (!chart.ok() || options.around.value_or(0) >= table.root) return {};
    if (options.format == GraphFormat::cpp) return chart_header(chart);
    if (options.format == GraphFormat::json) return chart_json(table, shown_states(table, options));
    const Diagram diagram = ChartDrawing(table, options).draw();
    return options.format == GraphFormat::dot ? to_dot(diagram) : to_mermaid(diagram);
}

}  // namespace extkit
