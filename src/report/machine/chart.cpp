// A statechart in each of the formats of `write_graph`.

#include <algorithm>
#include <utility>

#include "base/names.hpp"
#include "extkit/report/state_graph.hpp"
#include "report/machine/chart_json.hpp"
#include "report/machine/diagram.hpp"
#include "report/machine/enums.hpp"
#include "report/machine/machine_words.hpp"
#include "runtime/machine/inspection.hpp"

namespace extkit::machine {
namespace {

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
        for (const auto& [when, actions] : shown_blocks) {
            for (const std::string& line : in_words(state.*actions))
                box.lines.push_back(std::string(when) + " / " + line);
        }
        return box;
    }

    static void add_actions(std::vector<std::string>& lines, const std::vector<Action>& actions) {
        for (const std::string& line : in_words(actions)) lines.push_back("/ " + line);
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

std::string chart_header(const Chart& chart) {
    const Enumeration enumerations[] = {{"State", "state_names", names_of(chart.model().states)},
                                        {"Event", "event_names", {chart.events().begin(), chart.events().end()}},
                                        {"Variable", "variable_names", names_of(chart.model().variables)},
                                        {"Call", "call_names", {chart.calls().begin(), chart.calls().end()}},
                                        {"Function", "function_names", names_of(chart.model().functions)}};
    return to_header(chart.model().name, enumerations);
}

}  // namespace
}  // namespace extkit::machine

namespace extkit {

std::string write_graph(const machine::Chart& chart, const GraphOptions& options) {
    const machine::Table& table = table_of(chart);
    if (!chart.ok() || options.around.value_or(0) >= table.root) return {};
    if (options.format == GraphFormat::cpp) return machine::chart_header(chart);
    if (options.format == GraphFormat::json) return chart_json(table, machine::shown_states(table, options));
    const Diagram diagram = machine::ChartDrawing(table, options).draw();
    return options.format == GraphFormat::dot ? to_dot(diagram) : to_mermaid(diagram);
}

}  // namespace extkit
