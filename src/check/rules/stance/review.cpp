#include "check/rules/stance/review.hpp"

#include <algorithm>
#include <optional>

#include "diagnostics/rules/macros.hpp"
#include "document/reporting.hpp"

namespace extkit::stance {
namespace {

/// The tag of `state` that completes the set that `group` asks for, or null if it lacks one.
const Reference* last_tag_of(const State& state, const FromTagged& group) {
    const Reference* last = nullptr;
    for (const Reference& wanted : group.tags) {
        const auto tag = std::find_if(state.tags.begin(), state.tags.end(),
                                      [&](const Reference& own) { return own.name == wanted.name; });
        if (tag == state.tags.end()) return nullptr;
        if (last == nullptr || tag->origin > last->origin) last = &*tag;
    }
    return last;
}

/// Nothing if that takes too much work.
std::optional<std::vector<LateTag>> find_late_tags(const Graph& graph) {
    // This is far more than a real graph needs. It keeps a crafted graph from taking quadratic time.
    std::size_t budget = 2'000'000;
    std::vector<LateTag> late;
    for (const FromTagged& group : graph.model().from_tagged) {
        for (const StateId id : graph.tagged(group.tags[0].name)) {
            const State& state = graph.model().states[id];
            const auto next = graph.neighbours(id);
            budget -= std::min(budget, state.tags.size() * group.tags.size() + next.size());
            if (budget == 0) return std::nullopt;
            // Origins rise in document order.
            const Reference* tag = last_tag_of(state, group);
            if (id == group.target || tag == nullptr || tag->origin < group.tags[0].origin) continue;
            if (std::find(next.begin(), next.end(), group.target) == next.end()) late.push_back({id, tag, &group});
        }
    }
    std::stable_sort(late.begin(), late.end(), [](const LateTag& a, const LateTag& b) { return a.state < b.state; });
    return late;
}

void check_heading(Review& review) {
    constexpr std::string_view types[] = {"human", "animal"};
    const Fsm& model = review.model;
    const Node block = review.node(model.origin);
    if (!model.type.empty() && std::find(std::begin(types), std::end(types), model.type) == std::end(types)) {
        raise(review.reader, stance_rule("malformed-stance-graph"), block.value(0),
              Message("`{}` is no known type of FSM", model.type))
            .help("the known types are `human` and `animal`")
            .suggest(types);
    }
    if (!model.start) raise(review.reader, stance_rule("malformed-stance-graph"), block, "this FSM has no `Start`");
}

}  // namespace

std::vector<std::string_view> review_graph(Reader& reader, const Graph& graph) {
    Review review{reader, graph, graph.model()};
    if (!graph.ok()) {
        raise(reader, macro_rule("limit-exceeded"), review.node(review.model.origin), graph.error());
        return {};
    }
    auto late = find_late_tags(graph);
    std::vector<std::string_view> cut_short;
    if (late) {
        review.late = std::move(*late);
    } else {
        cut_short.emplace_back("late tags");
    }
    review.reported.resize(review.model.states.size());
    check_heading(review);
    check_edges(review);
    check_names(review);
    return cut_short;
}

}  // namespace extkit::stance
