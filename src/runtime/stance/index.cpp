#include "runtime/stance/index.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace extkit::stance {
namespace {

template <typename Named>
void index_names(Index& index, const std::vector<Named>& all, ByName<std::uint32_t>& ids, const std::string& noun) {
    for (std::uint32_t id = 0; id < all.size(); ++id) {
        if (!ids.emplace(folded(all[id].name), id).second) {
            index.problem = "there is more than one " + noun + " " + ticked(all[id].name);
        }
    }
}

std::string id_out_of_range(const Fsm& model) {
    const std::size_t count = model.states.size();
    if (model.start && *model.start >= count) return "the start state does not exist";
    for (const Edge& edge : model.edges) {
        if (edge.source >= count || edge.target >= count) return "an edge joins a state that does not exist";
        if (edge.kind == Edge::Kind::from_tagged && edge.group >= model.from_tagged.size()) {
            return "an edge belongs to a `fromTagged` that does not exist";
        }
    }
    for (const FromTagged& group : model.from_tagged) {
        if (group.target >= count || group.tags.empty()) return "a `fromTagged` lacks its state or its tags";
    }
    for (SubsetId id = 0; id < model.subsets.size(); ++id) {
        const Subset& subset = model.subsets[id];
        if (subset.base && *subset.base >= id) return "the subset " + ticked(subset.name) + " must follow its base";
    }
    return {};
}

std::vector<RequestId> requests_among(const Index& index, const std::vector<Reference>& names) {
    std::vector<RequestId> requests;
    for (const Reference& reference : names) {
        if (const RequestId* request = look_up(index.requests, reference.name)) requests.push_back(*request);
    }
    std::sort(requests.begin(), requests.end());
    return requests;
}

void link_states(Index& index) {
    const Fsm& model = index.model;
    index.vertices.resize(model.states.size());
    for (StateId id = 0; id < model.states.size(); ++id) {
        const State& state = model.states[id];
        Vertex& vertex = index.vertices[id];
        vertex.serves = requests_among(index, state.tags);
        vertex.admits = requests_among(index, state.conditions);
        vertex.conditioned = !state.conditions.empty();
        for (const Reference& tag : state.tags) {
            auto& states = index.tagged[folded(tag.name)];
            if (states.empty() || states.back() != id) states.push_back(id);
        }
    }
    for (const Edge& edge : model.edges) {
        Vertex& source = index.vertices[edge.source];
        source.neighbours.push_back(edge.target);
        if (edge.kind == Edge::Kind::transit) source.transit = edge.target;
    }
}

void mark_transit_loops(std::vector<Vertex>& vertices) {
    std::vector<StateId> walk_of(vertices.size(), no_id);
    for (StateId first = 0; first < vertices.size(); ++first) {
        StateId end = first;
        for (; end != no_id && walk_of[end] == no_id; end = vertices[end].transit) walk_of[end] = first;
        if (end == no_id || (walk_of[end] != first && !vertices[end].transit_loops)) continue;
        for (StateId id = first; !vertices[id].transit_loops; id = vertices[id].transit) {
            vertices[id].transit_loops = true;
        }
    }
}

std::shared_ptr<const Index> build_index(Fsm model) {
    auto index = std::make_shared<Index>();
    index->model = std::move(model);
    index->problem = id_out_of_range(index->model);
    index_names(*index, index->model.states, index->states, "state");
    index_names(*index, index->model.requests, index->requests, "request");
    index_names(*index, index->model.subsets, index->subsets, "subset");
    if (index->problem.empty()) pair_switches(*index);
    if (index->problem.empty()) link_states(*index);
    mark_transit_loops(index->vertices);
    return index;
}

std::optional<std::uint32_t> id_in(const ByName<std::uint32_t>& ids, std::string_view name) {
    const std::uint32_t* id = look_up(ids, name);
    return id != nullptr ? std::optional(*id) : std::nullopt;
}

template <typename Value>
std::span<const Value> list_in(const ByName<std::vector<Value>>& lists, std::string_view name) {
    const auto* list = look_up(lists, name);
    return list != nullptr ? std::span<const Value>(*list) : std::span<const Value>();
}

}  // namespace

std::string folded(std::string_view name) {
    std::string text(name);
    for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return text;
}

bool Index::serves(StateId state, RequestId request) const {
    const auto& served = vertices[state].serves;
    return std::binary_search(served.begin(), served.end(), request);
}

bool Index::admits(StateId state, RequestId request) const {
    const Vertex& vertex = vertices[state];
    return !vertex.conditioned || std::binary_search(vertex.admits.begin(), vertex.admits.end(), request);
}

bool Index::fits(const Errand& errand) const {
    return errand.from < vertices.size() && errand.request < model.requests.size() &&
           (!errand.subset || *errand.subset < model.subsets.size());
}

std::vector<const Subset::Rule*> Index::deciding_rules(std::optional<SubsetId> subset) const {
    std::vector<const Subset::Rule*> deciding(vertices.size());
    std::unordered_set<const std::vector<StateId>*> settled;
    for (; subset; subset = model.subsets[*subset].base) {
        const auto& rules = model.subsets[*subset].rules;
        for (auto rule = rules.rbegin(); rule != rules.rend(); ++rule) {
            const auto* matched = look_up(tagged, rule->tag.name);
            if (matched == nullptr || !settled.insert(matched).second) continue;
            for (const StateId state : *matched) {
                if (deciding[state] == nullptr) deciding[state] = &*rule;
            }
        }
    }
    return deciding;
}

const Index& index_of(const Graph& graph) {
    return *graph.index_;
}

Graph::Graph(Fsm model) : index_(build_index(std::move(model))) {}

const std::string& Graph::error() const {
    return index_->problem;
}

const Fsm& Graph::model() const {
    return index_->model;
}

std::optional<StateId> Graph::state(std::string_view name) const {
    return id_in(index_->states, name);
}

std::optional<RequestId> Graph::request(std::string_view name) const {
    return id_in(index_->requests, name);
}

std::optional<SubsetId> Graph::subset(std::string_view name) const {
    return id_in(index_->subsets, name);
}

std::string_view Graph::name(StateId state) const {
    return state < model().states.size() ? model().states[state].name : std::string_view();
}

std::span<const StateId> Graph::neighbours(StateId state) const {
    if (state >= index_->vertices.size()) return {};
    return index_->vertices[state].neighbours;
}

std::optional<StateId> Graph::transit(StateId state) const {
    if (state >= index_->vertices.size() || index_->vertices[state].transit == no_id) return std::nullopt;
    return index_->vertices[state].transit;
}

std::span<const StateId> Graph::tagged(std::string_view tag) const {
    return list_in(index_->tagged, tag);
}

std::span<const Graph::Pair> Graph::pairs(std::string_view switch_name) const {
    return list_in(index_->switches, switch_name);
}

std::vector<bool> Graph::enabled(std::optional<SubsetId> subset) const {
    std::vector<bool> states;
    if (!ok() || (subset && *subset >= model().subsets.size())) return states;
    for (const Subset::Rule* rule : index_->deciding_rules(subset)) states.push_back(rule == nullptr || rule->enable);
    return states;
}

}  // namespace extkit::stance
