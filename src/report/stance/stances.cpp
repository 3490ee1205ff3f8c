// A stance graph in each of the formats of `write_graph`.

#include <map>
#include <utility>

#include "base/json_writer.hpp"
#include "base/names.hpp"
#include "extkit/report/state_graph.hpp"
#include "report/machine/diagram.hpp"
#include "report/machine/enums.hpp"

namespace extkit::stance {
namespace {

/// A `fromTagged` with more edges than this is drawn as one arrow from "any up".
constexpr std::size_t most_tagged_arrows = 6;

/// Which states and edges are shown.
class View {
public:
    /// With `fold`, a state is not near one of its many sources, since one box stands for them.
    View(const Fsm& model, const GraphOptions& options, bool fold)
        : depth_(options.around ? options.depth : 1), steps_(model.states.size()), sizes_(model.from_tagged.size()) {
        for (const Edge& edge : model.edges) {
            if (fold && edge.kind == Edge::Kind::from_tagged) ++sizes_[edge.group];
        }
        if (!options.around) return;
        std::vector<std::vector<StateId>> neighbours(model.states.size());
        for (const Edge& edge : model.edges) {
            neighbours[edge.source].push_back(edge.target);
            if (!is_folded(edge)) neighbours[edge.target].push_back(edge.source);
        }
        steps_ = distances(neighbours, {*options.around}, depth_);
    }

    [[nodiscard]] bool shows(StateId state) const { return steps_[state] != SIZE_MAX; }
    /// Whether the state is inside the border of the view, so that all its edges are shown.
    [[nodiscard]] bool is_inner(StateId state) const { return steps_[state] < depth_; }
    [[nodiscard]] bool shows(const Edge& edge) const { return is_inner(edge.source) || is_inner(edge.target); }
    [[nodiscard]] bool is_folded(const Edge& edge) const {
        return edge.kind == Edge::Kind::from_tagged && sizes_[edge.group] > most_tagged_arrows;
    }
    [[nodiscard]] std::size_t size_of(std::size_t group) const { return sizes_[group]; }

private:
    std::size_t depth_;
    std::vector<std::size_t> steps_;
    std::vector<std::size_t> sizes_;
};

template <typename Names>
std::string joined(const Names& names, std::string_view separator) {
    std::string text;
    for (const std::string_view name : names) text.append(text.empty() ? "" : separator).append(name);
    return text;
}

class StanceDrawing {
public:
    StanceDrawing(const Graph& graph, const GraphOptions& options)
        : graph_(graph),
          model_(graph.model()),
          options_(options),
          view_(model_, options, true),
          boxes_(model_.states.size()) {}

    Diagram draw() {
        diagram_.name = model_.type;
        diagram_.sideways = true;
        const std::vector<bool> enabled = graph_.enabled(options_.subset);
        for (StateId id = 0; id < model_.states.size(); ++id) {
            if (view_.shows(id)) boxes_[id] = diagram_.add(box_of(id, enabled[id]));
        }
        if (model_.start && view_.shows(*model_.start)) {
            diagram_.arrows.push_back({diagram_.add({.shape = Diagram::Shape::start}), boxes_[*model_.start]});
        }
        for (const Edge& edge : model_.edges) {
            if (view_.is_folded(edge) ? edge.source == options_.around && view_.shows(edge) : view_.shows(edge))
                draw_edge(edge);
        }
        for (std::size_t group = 0; group < model_.from_tagged.size(); ++group) draw_group(group);
        return std::move(diagram_);
    }

private:
    [[nodiscard]] Diagram::Box box_of(StateId id, bool enabled) const {
        const State& state = model_.states[id];
        Diagram::Box box{.title = state.name};
        if (!enabled) box.tone = Diagram::Tone::faded;
        if (!state.declared) box.lines.emplace_back("never declared");
        if (!state.conditions.empty()) box.lines.push_back("only for " + joined(names_of(state.conditions), ", "));
        if (id != options_.around) return box;
        box.tone = Diagram::Tone::focus;
        if (!state.parts.empty()) box.lines.push_back("split " + joined(state.parts, ", "));
        constexpr std::size_t tags_a_line = 3;
        const auto tags = names_of(state.tags);
        for (std::size_t i = 0; i < tags.size(); i += tags_a_line) {
            box.lines.push_back(joined(std::span(tags).subspan(i, std::min(tags_a_line, tags.size() - i)), ", "));
        }
        return box;
    }

    void draw_edge(const Edge& edge) {
        using Line = Diagram::Line;
        const Line line = edge.kind == Edge::Kind::transit       ? Line::bold
                          : edge.kind == Edge::Kind::from_tagged ? Line::dashed
                                                                 : Line::plain;
        if (line == Line::plain) {
            if (const auto back = plain_.find({edge.target, edge.source}); back != plain_.end()) {
                diagram_.arrows[back->second].both_ways = true;
                return;
            }
            plain_.emplace(std::pair(edge.source, edge.target), diagram_.arrows.size());
        }
        diagram_.arrows.push_back({.from = boxes_[edge.source], .to = boxes_[edge.target], .line = line});
    }

    void draw_group(std::size_t group) {
        const FromTagged& rule = model_.from_tagged[group];
        const bool wanted = view_.is_inner(rule.target) || (view_.shows(rule.target) && options_.depth > 1);
        if (view_.size_of(group) <= most_tagged_arrows || !wanted) return;
        const std::string title = "any " + joined(names_of(rule.tags), " and ");
        const auto [marker, fresh] = markers_.emplace(title, diagram_.boxes.size());
        if (fresh) diagram_.add({.title = title, .shape = Diagram::Shape::marker});
        diagram_.arrows.push_back({.from = marker->second, .to = boxes_[rule.target], .line = Diagram::Line::dashed});
    }

    const Graph& graph_;
    const Fsm& model_;
    const GraphOptions& options_;
    View view_;
    std::vector<std::size_t> boxes_;
    std::map<std::pair<StateId, StateId>, std::size_t> plain_;
    std::map<std::string, std::size_t> markers_;
    Diagram diagram_;
};

std::optional<std::string_view> unless_empty(std::string_view text) {
    return text.empty() ? std::nullopt : std::optional(text);
}

void write_declarations(JsonWriter& json, const Graph& graph) {
    const Fsm& model = graph.model();
    json.key("requests").begin_array();
    for (const Request& request : model.requests) {
        json.begin_object().field("name", request.name).field("priority", request.priority);
        json.field("duration", request.duration).field("exit", unless_empty(request.exit.name));
        json.field("interrupt", request.interrupt).field("switch", unless_empty(request.through.name));
        json.field("forwards", request.forwards).end_object();
    }
    json.end_array().key("subsets").array(names_of(model.subsets)).key("switches").begin_array();
    for (const Switch& each : model.switches) {
        json.begin_object().field("name", each.name).key("pairs").begin_array();
        for (const Graph::Pair& pair : graph.pairs(each.name)) {
            json.begin_array().value(graph.name(pair.from)).value(graph.name(pair.to)).end_array();
        }
        json.end_array().end_object();
    }
    json.end_array();
}

std::string stance_json(const Graph& graph, const GraphOptions& options) {
    const Fsm& model = graph.model();
    const View view(model, options, false);
    const std::vector<bool> enabled = graph.enabled(options.subset);
    JsonWriter json;
    json.begin_object().field("kind", "fsm").field("name", model.type);
    json.field("start", model.start ? std::optional(graph.name(*model.start)) : std::nullopt);
    json.key("states").begin_array();
    for (StateId id = 0; id < model.states.size(); ++id) {
        if (!view.shows(id)) continue;
        const State& state = model.states[id];
        json.begin_object().field("id", id).field("name", state.name).key("tags").array(names_of(state.tags));
        json.key("conditions").array(names_of(state.conditions)).key("split").array(state.parts);
        json.field("declared", state.declared).field("enabled", static_cast<bool>(enabled[id])).end_object();
    }
    json.end_array().key("edges").begin_array();
    for (const Edge& edge : model.edges) {
        if (!view.shows(edge)) continue;
        json.begin_object().field("from", graph.name(edge.source)).field("to", graph.name(edge.target));
        json.field("kind", to_string(edge.kind)).end_object();
    }
    write_declarations(json.end_array(), graph);
    return json.end_object().finish();
}

}  // namespace
}  // namespace extkit::stance

namespace extkit {

std::string write_graph(const stance::Graph& graph, const GraphOptions& options) {
    const stance::Fsm& model = graph.model();
    if (!graph.ok() || (options.around && *options.around >= model.states.size()) ||
        (options.subset && *options.subset >= model.subsets.size())) {
        return {};
    }
    if (options.format == GraphFormat::json) return stance::stance_json(graph, options);
    if (options.format == GraphFormat::cpp) {
        const Enumeration enumerations[] = {{"State", "state_names", names_of(model.states)},
                                            {"Request", "request_names", names_of(model.requests)},
                                            {"Subset", "subset_names", names_of(model.subsets)}};
        return to_header(model.type, enumerations);
    }
    const Diagram diagram = stance::StanceDrawing(graph, options).draw();
    return options.format == GraphFormat::dot ? to_dot(diagram) : to_mermaid(diagram);
}

}  // namespace extkit
