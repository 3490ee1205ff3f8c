// Restoring a snapshot into a chart that may have been edited. Details may have been added or removed, but the active
// states must still exist.

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "runtime/machine/snapshot.hpp"

namespace extkit::machine {
namespace {

class Fitter {
public:
    Fitter(const Table& table, const Snapshot& snapshot, Progress& progress, std::vector<EdgeId>& unstarted)
        : table_(table), snapshot_(snapshot), progress_(progress), unstarted_(unstarted) {}

    Restored run() {
        if (fit_header() && fit_stack() && fit_variables() && fit_timers()) fit_history();
        if (!result_.ok()) result_.changes.clear();
        return std::move(result_);
    }

private:
    bool refuse(std::string why) {
        result_.error = std::move(why);
        return false;
    }

    [[nodiscard]] StateId find(const std::string& name) const {
        const auto found = table_.state_ids.find(name);
        return found == table_.state_ids.end() || table_[found->second].is_history() ? no_state : found->second;
    }

    [[nodiscard]] std::string named(StateId state) const { return ticked(table_.name(state)); }

    bool fit_header() {
        if (snapshot_.machine != table_.model.name) {
            return refuse("it is of the machine " + ticked(snapshot_.machine) + ", not " + named(table_.root));
        }
        if (snapshot_.time < Time(0) || snapshot_.time > end_of_time) return refuse("its time is out of range");
        progress_.now = snapshot_.time;
        progress_.random = snapshot_.random.value_or(progress_.random);
        progress_.payloads.reserve(table_.sizes.fields, 0);
        return true;
    }

    bool fit_stack() {
        if (snapshot_.stack.empty()) return refuse("it has no active state");
        std::vector<bool> stacked(table_.root);
        for (const auto& level : snapshot_.stack) {
            auto& leaves = progress_.leaves;
            if (!leaves.empty()) progress_.covered.push_back(table_[leaves[0]].top);
            progress_.covered_leaves.insert(progress_.covered_leaves.end(), leaves.begin(), leaves.end());
            if (!fit_level(level)) return false;
            const StateId top = table_[leaves[0]].top;
            if (stacked[top]) return refuse(named(top) + " would be on the stack twice");
            stacked[top] = true;
            if (table_[top].is_final() && snapshot_.stack.size() > 1) {
                return refuse("the final state " + named(top) + " cannot share the stack");
            }
            progress_.status = table_[top].is_final() ? Status::done : Status::running;
        }
        live_ = live_states(table_, progress_);
        return std::all_of(live_.begin(), live_.end(), [&](StateId state) { return has_all_regions(state); });
    }

    bool fit_level(const std::vector<std::string>& names) {
        auto& leaves = progress_.leaves;
        leaves.clear();
        for (const std::string& name : names) {
            const StateId leaf = find(name);
            if (leaf == no_state) return refuse("it is in the state " + ticked(name) + ", which no longer exists");
            if (!table_[leaf].is_leaf()) return refuse("it is in " + named(leaf) + ", which now holds other states");
            leaves.push_back(leaf);
        }
        if (leaves.empty()) return refuse("a level of its stack has no state");
        std::sort(leaves.begin(), leaves.end());
        const auto clash = first_clash(leaves);
        return clash == leaves.end() ||
               refuse("it is in " + named(clash[0]) + " and " + named(clash[1]) + ", which cannot be active together");
    }

    [[nodiscard]] std::vector<StateId>::const_iterator first_clash(const std::vector<StateId>& sorted) const {
        return std::adjacent_find(sorted.begin(), sorted.end(),
                                  [&](StateId a, StateId b) { return a == b || !table_.compatible(a, b); });
    }

    [[nodiscard]] bool is_live(StateId state) const { return std::binary_search(live_.begin(), live_.end(), state); }

    bool has_all_regions(StateId state) {
        if (!table_[state].is_parallel()) return true;
        for (const StateId region : table_[state].children) {
            if (!is_live(region))
                return refuse("it has no state for the region " + named(region) + " of " + named(state));
        }
        return true;
    }

    bool fits(const std::string& subject, const Value& value, Type type) {
        if (type_of(value) == type) return can_hold(type, value) || refuse(subject + " is not a finite number");
        return refuse(subject + " was a " + std::string(to_string(type_of(value))) + " and is now a " +
                      std::string(to_string(type)));
    }

    bool fit_variables() {
        const auto& declared = table_.model.variables;
        for (const Variable& variable : declared) progress_.variables.push_back(variable.value);
        std::vector<bool> saved(declared.size());
        for (const Variable& variable : snapshot_.variables) {
            const std::string subject = "the variable " + ticked(variable.name);
            const auto found = table_.variable_ids.find(variable.name);
            if (found == table_.variable_ids.end()) {
                result_.changes.push_back(subject + " no longer exists");
                continue;
            }
            if (!fits(subject, variable.value, type_of(declared[found->second].value))) return false;
            progress_.variables[found->second] = variable.value;
            saved[found->second] = true;
        }
        for (std::size_t i = 0; i < declared.size(); ++i) {
            if (!saved[i]) result_.changes.push_back("the variable " + ticked(declared[i].name) + " is new");
        }
        return true;
    }

    void fit_history() {
        progress_.memories.resize(table_.remembering.size());
        for (const Snapshot::Memory& memory : snapshot_.history) {
            const StateId state = find(memory.state);
            std::vector<StateId> states;
            states.reserve(memory.remembered.size());
            for (const std::string& name : memory.remembered) states.push_back(find(name));
            std::sort(states.begin(), states.end());
            if (state != no_state && table_[state].memory != no_id && !states.empty() &&
                table_[state].holds(states.front()) && table_[state].holds(states.back()) &&
                first_clash(states) == states.end()) {
                progress_.memories[table_[state].memory] = std::move(states);
            } else {
                result_.changes.push_back("the history of " + ticked(memory.state) +
                                          " no longer fits and is forgotten");
            }
        }
    }

    bool fit_timers() {
        const Time longest = from_seconds(longest_seconds);
        for (const Snapshot::Timer& timer : snapshot_.timers) {
            const Time remaining = timer.remaining.value_or(Time(0));
            if (remaining < Time(0) || remaining > longest) return refuse("the time of a timer is out of range");
        }
        if (progress_.status == Status::done) return true;
        for (std::uint32_t id = 0; id < table_.send_ids.size(); ++id) send_ids_.emplace(table_.send_ids[id], id);
        edges_.assign(snapshot_.timers.size(), no_id);
        const std::vector<EdgeId> added = match_afters();
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            if (!fit_timer(snapshot_.timers[i], edges_[i])) return false;
        }
        for (const EdgeId edge : added) {
            result_.changes.push_back("a new timer of " + named(table_.edges[edge].source) + " starts now");
            if (table_.edges[edge].computed_delay.empty()) {
                start(edge, table_.edges[edge].delay);
            } else {
                unstarted_.push_back(edge);
            }
        }
        put_in_order();
        return true;
    }

    bool fit_timer(const Snapshot::Timer& timer, EdgeId edge) {
        if (!timer.remaining) return true;
        if (timer.state.empty()) return fit_send(timer);
        if (edge != no_id) {
            start(edge, *timer.remaining);
        } else {
            result_.changes.push_back("a timer of " + ticked(timer.state) + " no longer exists");
        }
        return true;
    }

    bool fit_send(const Snapshot::Timer& timer) {
        const EventId event = table_.events.find(timer.event);
        const Layout& layout = table_.layout(event);
        const auto subject = [&](const Variable& field) {
            return "the field " + ticked(field.name) + " of a waiting " + ticked(timer.event);
        };
        std::vector<Value> values = layout.defaults;
        std::vector<bool> saved(values.size());
        for (const Variable& field : timer.fields) {
            const std::size_t place = layout.find(field.name);
            if (place == values.size()) {
                result_.changes.push_back(subject(field) + " no longer exists");
                continue;
            }
            if (!fits(subject(field), field.value, layout.slots[place].type)) return false;
            values[place] = field.value;
            saved[place] = true;
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (!saved[i]) result_.changes.push_back(subject(layout.fields[i]) + " is new");
        }
        const auto id = send_ids_.find(timer.id);
        waiting_.push_back({.due = progress_.now + *timer.remaining,
                            .event = event,
                            .send_id = id == send_ids_.end() ? no_id : id->second,
                            .payload = values.empty() ? no_id : progress_.payloads.add(values)});
        return true;
    }

    void start(EdgeId edge, Time remaining) {
        if (top_of(edge) == table_[progress_.leaves[0]].top) {
            waiting_.push_back({.due = progress_.now + remaining, .edge = edge});
        } else {
            progress_.frozen.push_back({.due = remaining, .edge = edge});
        }
    }

    [[nodiscard]] StateId top_of(EdgeId edge) const { return table_[table_.edges[edge].source].top; }

    void put_in_order() {
        progress_.agenda.assign(std::move(waiting_));
        std::unordered_map<StateId, std::size_t> levels;
        for (const StateId top : progress_.covered) levels.emplace(top, levels.size());
        std::stable_sort(progress_.frozen.begin(), progress_.frozen.end(), [&](const Timer& a, const Timer& b) {
            return levels[top_of(a.edge)] < levels[top_of(b.edge)];
        });
    }

    /// Fills `edges_`, and gives the `After`s of live states that the snapshot does not know.
    std::vector<EdgeId> match_afters() {
        std::unordered_map<StateId, std::vector<std::size_t>> saved;
        for (std::size_t i = 0; i < edges_.size(); ++i) saved[find(snapshot_.timers[i].state)].push_back(i);
        std::vector<EdgeId> added;
        for (const StateId state : live_) {
            if (!table_[state].afters.empty()) match_afters_of(state, saved[state], added);
        }
        return added;
    }

    /// Pairs equal delays first, so that adding or moving an `After` disturbs no other; then the rest, in order.
    void match_afters_of(StateId state, std::vector<std::size_t>& saved, std::vector<EdgeId>& added) {
        const auto& timers = snapshot_.timers;
        std::stable_sort(saved.begin(), saved.end(),
                         [&](std::size_t a, std::size_t b) { return timers[a].index < timers[b].index; });
        using Delay = std::pair<Time, std::string_view>;
        std::multimap<Delay, std::size_t> by_delay;
        for (const std::size_t i : saved) by_delay.emplace(Delay(timers[i].delay, timers[i].computed_delay), i);
        std::vector<EdgeId> rest;
        for (const EdgeId edge : table_[state].afters) {
            const Formula& computed = table_.edges[edge].computed_delay;
            const Delay delay(table_.edges[edge].delay,
                              computed.empty() ? std::string_view() : computed.expression->text);
            const auto same = by_delay.lower_bound(delay);
            if (same == by_delay.end() || same->first != delay) {
                rest.push_back(edge);
                continue;
            }
            edges_[same->second] = edge;
            by_delay.erase(same);
        }
        auto next = rest.begin();
        for (const std::size_t i : saved) {
            if (edges_[i] != no_id || next == rest.end()) continue;
            edges_[i] = *next++;
            result_.changes.push_back("a timer of " + named(state) +
                                      " has a new delay, which counts from its next entry");
        }
        added.insert(added.end(), next, rest.end());
    }

    const Table& table_;
    const Snapshot& snapshot_;
    Progress& progress_;
    std::vector<EdgeId>& unstarted_;
    Restored result_;
    std::vector<StateId> live_;
    std::vector<EdgeId> edges_;  ///< For each timer of the snapshot, the `After` that it has become.
    std::vector<Timer> waiting_;
    std::unordered_map<std::string_view, std::uint32_t> send_ids_;
};

}  // namespace

Restored fit_snapshot(const Table& table, const Snapshot& snapshot, Progress& progress,
                      std::vector<EdgeId>& unstarted) {
    return Fitter(table, snapshot, progress, unstarted).run();
}

void start_late(const Table& table, Progress& progress, EdgeId edge, Time delay) {
    const auto level_of = [&](EdgeId id) {
        return std::ranges::find(progress.covered, table[table.edges[id].source].top);
    };
    const auto level = level_of(edge);
    if (level == progress.covered.end()) return progress.agenda.arm({.due = progress.now + delay, .edge = edge});
    const auto is_beneath = [&](const Timer& timer) { return level_of(timer.edge) <= level; };
    progress.frozen.insert(std::ranges::partition_point(progress.frozen, is_beneath), {.due = delay, .edge = edge});
}

}  // namespace extkit::machine
