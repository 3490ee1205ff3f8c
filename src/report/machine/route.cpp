#include "report/machine/route.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "report/output/table.hpp"
#include "report/output/terminal.hpp"

namespace extkit::stance {
namespace {

std::vector<std::string_view> state_names(const Graph& graph, const std::vector<StateId>& states) {
    std::vector<std::string_view> names;
    names.reserve(states.size());
    for (const StateId state : states) names.push_back(graph.name(state));
    return names;
}

/// Each costs a search.
constexpr std::size_t most_tried = 64;

std::size_t untried_subsets(const Graph& graph) {
    return std::max(graph.model().subsets.size(), most_tried) - most_tried;
}

/// The subsets under which there is a route.
std::vector<std::string_view> open_subsets(const Graph& graph, Errand errand) {
    const auto& subsets = graph.model().subsets;
    std::vector<std::string_view> names;
    for (SubsetId id = 0; id < std::min(subsets.size(), most_tried); ++id) {
        errand.subset = id;
        if (graph.route(errand)) names.emplace_back(subsets[id].name);
    }
    return names;
}

std::string reason(const Graph& graph, const Errand& errand, const Blockage& blockage) {
    const std::string request = code(graph.model().requests[errand.request].name);
    if (blockage.kind == Blockage::Kind::no_goal) return "no state is tagged " + request;
    if (blockage.kind == Blockage::Kind::no_path) {
        return "no edges lead from " + code(graph.name(errand.from)) + " to a state tagged " + request;
    }
    return "every way to a state tagged " + request + " is barred";
}

std::string reason(const Graph& graph, const Errand& errand, const Blockage::Barrier& barrier) {
    if (errand.subset && !barrier.tag.empty()) {
        return "the subset " + code(graph.model().subsets[*errand.subset].name) + " disables the tag " +
               code(barrier.tag);
    }
    return "it is entered only for " + listed(names_of(graph.model().states[barrier.state].conditions));
}

std::string parts_of(const State& state) {
    std::string text;
    for (const std::string& part : state.parts) text += (text.empty() ? "" : ", ") + part;
    return text;
}

std::string found_text(const Graph& graph, const Errand& errand, const Route& route, bool colour) {
    const auto& states = graph.model().states;
    const auto is_split = [&](StateId id) { return !states[id].parts.empty(); };
    const bool split = is_split(errand.from) || std::any_of(route.states.begin(), route.states.end(), is_split) ||
                       std::any_of(route.then.begin(), route.then.end(), is_split);
    extkit::Table table({{"step", Align::right}, {"state"}, {split ? "body parts" : ""}});
    const auto add = [&](std::string step, StateId id) {
        table.add_row({std::move(step), states[id].name, parts_of(states[id])});
    };
    add("from", errand.from);
    for (std::size_t i = 0; i < route.states.size(); ++i) add(std::to_string(i + 1), route.states[i]);
    for (const StateId id : route.then) add("then", id);
    return table.text(colour, 2);
}

std::string blocked_text(const Graph& graph, const Errand& errand, const Blockage& blockage, const Document& document) {
    if (blockage.kind != Blockage::Kind::barred) return {};
    std::string way(graph.name(errand.from));
    for (const StateId state : blockage.way) way.append(" -> ").append(graph.name(state));
    extkit::Table barriers({{}, {}, {}});
    for (const Blockage::Barrier& barrier : blockage.barriers) {
        const Location place = document.node(barrier.origin).location();
        barriers.add_row({std::string(graph.name(barrier.state)), reason(graph, errand, barrier),
                          fmt::format("{}:{}", place.file, place.line)});
    }
    std::string text = "the plainest way is " + printable(way) + "\n" + barriers.text(false, 2);
    if (const auto open = open_subsets(graph, errand); !open.empty()) {
        text += "there is a route with --subset " + printable(listed(open)) + "\n";
    }
    if (untried_subsets(graph) > 0) text += fmt::format("only the first {} subsets were tried\n", most_tried);
    return text;
}

void write_blockage(JsonWriter& json, const Graph& graph, const Errand& errand, const Blockage& blockage,
                    const Document& document) {
    json.begin_object().field("kind", to_string(blockage.kind)).field("message", reason(graph, errand, blockage));
    json.key("way").array(state_names(graph, blockage.way)).key("barriers").begin_array();
    for (const Blockage::Barrier& barrier : blockage.barriers) {
        const Location place = document.node(barrier.origin).location();
        json.begin_object().field("state", graph.name(barrier.state));
        json.field("tag", barrier.tag.empty() ? std::nullopt : std::optional(barrier.tag));
        json.field("message", reason(graph, errand, barrier))
            .field("file", place.file)
            .field("line", place.line)
            .end_object();
    }
    json.end_array().key("open_subsets").array(open_subsets(graph, errand));
    if (untried_subsets(graph) > 0) json.field("untried_subsets", untried_subsets(graph));
    json.end_object();
}

}  // namespace

std::string route_text(const Graph& graph, const Errand& errand, const Document& document, bool colour) {
    const Fsm& model = graph.model();
    std::string heading = code(model.requests[errand.request].name) + " from " + code(graph.name(errand.from));
    if (errand.subset) heading += " in the subset " + code(model.subsets[*errand.subset].name);
    if (const auto route = graph.route(errand)) {
        heading += route->states.empty() ? ": it is there already" : ": " + counted(route->states.size(), "step");
        return printable(heading) + "\n" + found_text(graph, errand, *route, colour);
    }
    const Blockage blockage = graph.blockage(errand).value_or(Blockage());
    return styled("no route", Style::red, colour) +
           printable(" for " + heading + ": " + reason(graph, errand, blockage)) + "\n" +
           blocked_text(graph, errand, blockage, document);
}

std::string route_json(const Graph& graph, const Errand& errand, const Document& document) {
    JsonWriter json(1);
    json.begin_object();
    if (const auto route = graph.route(errand)) {
        json.key("route").array(state_names(graph, route->states)).key("then").array(state_names(graph, route->then));
    } else {
        json.key("route").null().key("then").begin_array().end_array().key("blocked");
        write_blockage(json, graph, errand, graph.blockage(errand).value_or(Blockage()), document);
    }
    json.field("subset", errand.subset ? std::optional(graph.model().subsets[*errand.subset].name) : std::nullopt);
    return json.end_object().finish();
}

}  // namespace extkit::stance
