#include "load/machine/machine.hpp"

#include <map>
#include <unordered_map>
#include <utility>

#include "base/names.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/machines.hpp"
#include "document/reporting.hpp"
#include "load/gaps.hpp"
#include "load/machine/machine_parts.hpp"

namespace extkit {
namespace {

using namespace machine;

constexpr std::string_view machine_keys[] = {"State", "Parallel", "Final", "Initial", "Var"};
constexpr std::string_view state_keys[] = {"State", "Parallel", "Final", "History", "Initial", "On",     "Always",
                                           "After", "Enter",    "Exit",  "Pause",   "Resume",  "Update", "Var"};

constexpr std::pair<std::string_view, State::Kind> state_kinds[] = {{"state", State::Kind::plain},
                                                                    {"parallel", State::Kind::parallel},
                                                                    {"final", State::Kind::final},
                                                                    {"history", State::Kind::history}};
constexpr std::pair<std::string_view, Transition::Trigger> triggers[] = {
    {"on", Transition::Trigger::event}, {"always", Transition::Trigger::always}, {"after", Transition::Trigger::after}};
constexpr std::pair<std::string_view, std::vector<Action> State::*> action_blocks[] = {{"enter", &State::enter},
                                                                                       {"exit", &State::exit},
                                                                                       {"pause", &State::pause},
                                                                                       {"resume", &State::resume},
                                                                                       {"update", &State::update}};

template <typename Meaning, std::size_t Count>
const Meaning* meaning_of(Node block, const std::pair<std::string_view, Meaning> (&keys)[Count]) {
    for (const auto& entry : keys) {
        if (block.is(entry.first)) return &entry.second;
    }
    return nullptr;
}

class MachineReader {
public:
    MachineReader(Reader& reader, PartReader& parts) : reader_(reader), parts_(parts) {}

    Machine read(Node block) {
        machine_.origin = block.id();
        if (reader_.count(block, 1, 1, "{Machine \"name\" STATE...}")) {
            machine_.name = reader_.name(block.value(0)).value_or("");
        }
        open_.push_back({no_state, block.blocks().begin()});
        while (!open_.empty()) {
            const Node next = *open_.back().next;
            if (!next) {
                open_.pop_back();
                continue;
            }
            ++open_.back().next;
            read_member(next, open_.back().state);
        }
        return std::move(machine_);
    }

private:
    struct OpenState {
        StateId state = no_state;
        NodeRange::Iterator next;
        Node initial;
    };

    void read_member(Node block, StateId owner) {
        if (const auto* kind = meaning_of(block, state_kinds)) return read_state(block, *kind, owner);
        if (block.is("var")) {
            if (auto variable = parts_.read_variable(block)) machine_.variables.push_back(std::move(*variable));
        } else if (block.is("initial")) {
            if (!parts_.is_first(block, open_.back().initial)) return;
            (owner == no_state ? machine_.initial : machine_.states[owner].initial) = parts_.read_initial(block);
        } else if (owner != no_state) {
            read_behaviour(block, machine_.states[owner]);
        } else if (meaning_of(block, triggers) != nullptr || meaning_of(block, action_blocks) != nullptr) {
            raise(reader_, machine_rule("malformed-machine"), block, Message("`{}` must stand in a state", block.key()))
                .help("for it to hold everywhere, put the states into one that has it");
        } else {
            parts_.reject(block, machine_keys);
        }
    }

    void read_behaviour(Node block, State& state) {
        if (const auto* trigger = meaning_of(block, triggers)) {
            if (auto transition = parts_.read_transition(block, *trigger)) {
                state.transitions.push_back(std::move(*transition));
            }
        } else if (const auto* actions = meaning_of(block, action_blocks)) {
            reader_.count(block, 0, 0, "{" + std::string(block.key()) + " ACTION...}");
            parts_.read_actions(block, state.**actions);
        } else {
            parts_.reject(block, state_keys);
        }
    }

    void read_state(Node block, State::Kind kind, StateId parent) {
        const bool is_history = kind == State::Kind::history;
        reader_.count(
            block, 1, is_history ? 2 : 1,
            is_history ? "{History \"name\" deep {To \"state\"}}" : "{" + std::string(block.key()) + " \"name\" ...}");
        const auto name = reader_.name(block.value(0));
        if (!name) return parts_.lose(block);
        const auto id = static_cast<StateId>(machine_.states.size());
        State& state = machine_.states.emplace_back(
            State{.name = *name, .kind = kind, .parent = parent, .origin = block.value(0).id()});
        if (!is_history) return open_.push_back({id, block.blocks().begin()});

        state.initial = parts_.read_history_default(block);
        const Node depth = block.value(1);
        if (depth.is("deep")) {
            state.kind = State::Kind::deep_history;
        } else if (depth && !depth.is("shallow")) {
            constexpr std::string_view depths[] = {"deep", "shallow"};
            raise(reader_, machine_rule("malformed-machine"), depth,
                  Message("a history is `deep` or `shallow`, not `{}`", depth.text()))
                .suggest(depths);
        }
    }

    Reader& reader_;
    PartReader& parts_;
    Machine machine_;
    std::vector<OpenState> open_;
};

const Rule& rule_for(Problem::Kind kind) {
    switch (kind) {
        case Problem::Kind::duplicate_name: return machine_rule("duplicate-machine-name");
        case Problem::Kind::unknown_state: return machine_rule("unknown-state");
        case Problem::Kind::unknown_variable: return machine_rule("unknown-variable");
        case Problem::Kind::outside_parent: return machine_rule("initial-outside-parent");
        case Problem::Kind::clashing_targets: return machine_rule("clashing-targets");
        case Problem::Kind::expression: return machine_rule("bad-expression");
        default: return machine_rule("malformed-machine");
    }
}

/// Reports the problems of a chart. All uses of one unknown name make one finding.
void report_problems(Reader& reader, const Chart& chart, const PartReader& parts) {
    const Document& document = reader.document();
    const auto states = names_of(chart.model().states);
    const auto variables = names_of(chart.model().variables);
    std::map<std::pair<Problem::Kind, std::string_view>, Reader::Report> unknown;
    for (const Problem& problem : chart.problems()) {
        const Node at = document.node(problem.origin);
        const bool is_state = problem.kind == Problem::Kind::unknown_state;
        const bool is_name = is_state || problem.kind == Problem::Kind::unknown_variable;
        if (is_name && (parts.excuses(problem.name) || !document.ok())) continue;
        if (parts.lost_something() && problem.origin == chart.model().origin) continue;
        if (const auto reported = unknown.find({problem.kind, problem.name}); reported != unknown.end()) {
            reported->second.note(at, "it is also named here");
            continue;
        }
        Reader::Report report = raise(reader, rule_for(problem.kind), at, problem.message);
        if (problem.length != 0) report.within(problem.offset, problem.length);
        if (problem.related != 0) report.note(document.node(problem.related), "the other is here");
        if (!is_name) continue;
        if (unknown.size() < most_suggestions) report.suggest(is_state ? states : variables);
        unknown.emplace(std::pair<Problem::Kind, std::string_view>(problem.kind, problem.name), report);
    }
}

}  // namespace

std::vector<ReadChart> read_charts(Reader& reader) {
    std::vector<ReadChart> charts;
    std::unordered_map<std::string, Node> names;
    for (const Node block : reader.document().root().blocks()) {
        if (!block.is("machine")) continue;
        const std::size_t findings_before = problem_count(reader);
        PartReader parts(reader);
        const Chart chart(MachineReader(reader, parts).read(block));
        report_problems(reader, chart, parts);
        const bool quiet = problem_count(reader) == findings_before;
        charts.push_back({chart, quiet && chart.ok() && !parts.lost_something() && !has_gaps(reader.document())});

        const std::string& name = chart.model().name;
        if (const auto [first, fresh] = names.emplace(name, block.value(0)); !fresh && !name.empty()) {
            raise(reader, machine_rule("duplicate-machine-name"), block.value(0),
                  Message("there is already a machine `{}`", name))
                .note(first->second, "the other is here");
        }
    }
    return charts;
}

std::vector<Machine> read_machines(Reader& reader) {
    std::vector<Machine> machines;
    for (const ReadChart& read : read_charts(reader)) machines.push_back(read.chart.model());
    return machines;
}

Loaded<std::vector<Machine>> load_machines(const Document& document) {
    Reader reader(document);
    const std::vector<ReadChart> charts = read_charts(reader);
    auto loaded = reader.finish(std::vector<Machine>());
    for (const ReadChart& read : charts) {
        loaded.value.push_back(read.chart.model());
        if (read.chart.ok() || !loaded.ok()) continue;
        const Problem& problem = read.chart.problems().front();
        loaded.findings.push_back(refusal(document, rule_for(problem.kind), problem.origin, problem.message));
    }
    return loaded;
}

}  // namespace extkit
