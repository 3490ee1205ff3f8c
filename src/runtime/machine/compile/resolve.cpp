#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "model/machine_actions.hpp"
#include "runtime/machine/compile/commands.hpp"
#include "runtime/machine/compile/compile.hpp"

namespace extkit::machine {
namespace {

class Resolver {
public:
    explicit Resolver(Table& table) : table_(table), maker_(table) {}

    void run() {
        number_events();
        lay_out_fields(table_);
        resolve_initial(table_.root, table_.model.initial);
        for (StateId id = 0; id < table_.root; ++id) resolve_state(id);
        mark_handled();
    }

private:
    void number_events() {
        std::vector<std::string> names{std::string(error_event)};
        for_each_action(table_.model, [&](const Action& action) {
            if (action.kind == Action::Kind::raise || action.kind == Action::Kind::send) names.push_back(action.name);
        });
        for (const EventType& event : table_.model.events) names.push_back(event.name);
        std::vector<bool> finishes(table_.vertices.size());
        for (StateId id = table_.root; id-- > 0;) {
            for (const Transition& transition : table_.model.states[id].transitions) {
                for (const Reference& event : transition.events) names.emplace_back(without_wildcard(event.name));
            }
            const StateId parent = table_[id].parent;
            if (table_[id].is_final() || (finishes[id] && table_[parent].is_parallel())) finishes[parent] = true;
            if (finishes[id]) names.push_back(done_name(id));
        }
        table_.events.assign(std::move(names));
        table_.error = table_.events.find(error_event);
        for (StateId id = 0; id < table_.root; ++id) {
            if (finishes[id]) table_.vertices[id].done_event = table_.events.find(done_name(id));
        }
    }

    [[nodiscard]] std::string done_name(StateId id) const { return std::string(done_prefix) + table_.name(id); }

    void mark_handled() {
        std::vector<EventId> reach(table_.events.names().size());
        for (const Vertex& vertex : table_.vertices) {
            for (const Handler& handler : vertex.handlers) reach[handler.events.first] = handler.events.end;
        }
        EventId end = 0;
        for (EventId event = 0; event < reach.size(); ++event) {
            end = std::max(end, reach[event]);
            table_.handled.push_back(event < end);
        }
    }

    void resolve_state(StateId id) {
        const State& state = table_.model.states[id];
        Vertex& vertex = table_.vertices[id];
        vertex.on_enter = commands(state.enter);
        resolve_initial(id, state.initial);
        vertex.on_update = commands(state.update, {.in_update = true});
        vertex.on_pause = commands(state.pause);
        vertex.on_resume = commands(state.resume);
        vertex.on_exit = commands(state.exit);
        for (const Transition& transition : state.transitions) {
            listen(vertex, transition, static_cast<EdgeId>(table_.edges.size()));
            table_.edges.push_back(edge(id, transition));
        }
        table_.has_always |= !vertex.always.empty();
        table_.has_update |= !vertex.on_update.empty();
    }

    void resolve_initial(StateId id, const Initial& initial) {
        Vertex& vertex = table_.vertices[id];
        vertex.on_initial = commands(initial.actions);
        const StateId scope = vertex.is_history() ? vertex.parent : id;
        for (const Reference& target : initial.targets) {
            const auto found = table_.state_ids.find(target.name);
            if (found == table_.state_ids.end()) continue;
            const Vertex& named = table_[found->second];
            if (!table_[scope].holds(found->second)) {
                fail(Problem::Kind::outside_parent, target.origin,
                     (vertex.is_history() ? "the default " : "the initial state ") + ticked(target.name) +
                         " does not lie inside " + ticked(table_.name(scope)));
                return;
            }
            if (vertex.is_history() && named.is_history() && named.parent == scope) {
                fail(Problem::Kind::structure, target.origin,
                     "the default of a history cannot be a history of the same state");
                return;
            }
        }
        vertex.initial = targets(initial.targets);
    }

    void listen(Vertex& vertex, const Transition& transition, EdgeId id) {
        if (transition.trigger == Transition::Trigger::always) return vertex.always.push_back(id);
        if (transition.trigger == Transition::Trigger::after) return vertex.afters.push_back(id);
        if (transition.events.empty()) fail(Problem::Kind::structure, transition.origin, "`On` needs an event");
        for (const Reference& event : transition.events) {
            if (event.name.empty()) fail(Problem::Kind::structure, event.origin, "an event needs a name");
            vertex.handlers.push_back({table_.events.family(table_.events.find(without_wildcard(event.name))), id});
        }
    }

    Edge edge(StateId source, const Transition& transition) {
        Edge edge{.transition = &transition, .kind = transition.kind, .source = source};
        Site site;
        edge.delay =
            maker_.delay(transition.delay, transition.computed_delay, transition.origin, site, edge.computed_delay);
        if (transition.trigger == Transition::Trigger::event) site.events = transition.events;
        if (!transition.guard.terms.empty()) {
            edge.guard = compile_formula(table_, transition.guard, site, Type::boolean, "a guard must be");
        }
        table_.polls |= edge.guard.asks && transition.trigger == Transition::Trigger::always;
        edge.commands = maker_.make(transition.actions, site);
        edge.targets = targets(transition.targets);
        check_stack_use(edge);
        if (!edge.targets.empty() && table_[table_[edge.targets[0]].top].is_final()) {
            edge.kind = Transition::Kind::reset;
        }
        edge.domain = domain(edge);
        edge.recalls = edge.kind == Transition::Kind::to && table_.is_history_around(edge.targets, source);
        return edge;
    }

    void check_stack_use(const Edge& edge) {
        const Transition& transition = *edge.transition;
        const auto refuse = [&](const char* why) { fail(Problem::Kind::structure, transition.origin, why); };
        const std::size_t count = transition.targets.size();
        if (edge.kind == Transition::Kind::pop && count != 0) refuse("`Pop` takes no state");
        if (edge.kind == Transition::Kind::reset && count == 0) refuse("`Reset` needs a state");
        if (edge.kind != Transition::Kind::push) return;
        if (count != 1) return refuse("`Push` takes one state");
        if (edge.targets.empty() || table_[edge.targets[0]].parent == table_.root) return;
        fail(Problem::Kind::structure, transition.targets[0].origin,
             "only a top-level state can be pushed, and " + ticked(transition.targets[0].name) + " lies inside " +
                 ticked(table_.name(table_[edge.targets[0]].top)));
    }

    [[nodiscard]] StateId domain(const Edge& edge) const {
        if (edge.kind != Transition::Kind::to) return table_.root;
        return edge.targets.empty() ? no_state : table_.domain_for(edge, edge.targets);
    }

    std::vector<StateId> targets(const std::vector<Reference>& references) {
        std::vector<std::pair<StateId, Origin>> found;
        for (const Reference& reference : references) {
            if (const auto state = table_.state_ids.find(reference.name); state != table_.state_ids.end()) {
                found.emplace_back(state->second, reference.origin);
            } else {
                fail(Problem::Kind::unknown_state, reference.origin, "there is no state " + ticked(reference.name))
                    .name = reference.name;
            }
        }
        std::sort(found.begin(), found.end());
        std::vector<StateId> states;
        for (std::size_t i = 0; i < found.size(); ++i) {
            const StateId state = found[i].first;
            if (i > 0 && states.back() == state) continue;
            if (i > 0 && !table_.compatible(states.back(), state)) {
                fail(Problem::Kind::clashing_targets, found[i].second,
                     ticked(table_.name(states.back())) + " and " + ticked(table_.name(state)) +
                         " cannot be active together")
                    .related = found[i - 1].second;
                break;
            }
            states.push_back(state);
        }
        return states;
    }

    /// For the actions of a state, which no event belongs to.
    Commands commands(const std::vector<Action>& actions, Site site = {}) { return maker_.make(actions, site); }

    Problem& fail(Problem::Kind kind, Origin origin, std::string message) {
        return table_.problems.emplace_back(Problem{.kind = kind, .message = std::move(message), .origin = origin});
    }

    Table& table_;
    CommandMaker maker_;
};

}  // namespace

void resolve(Table& table) {
    Resolver(table).run();
}

}  // namespace extkit::machine
