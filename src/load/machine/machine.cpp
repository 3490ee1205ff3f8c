#include "load/machine/machine.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

#include "base/names.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/machines.hpp"
#include "document/reporting.hpp"
#include "load/gaps.hpp"
#include "load/machine/machine_parts.hpp"

namespace extkit::machine {
namespace {

constexpr std::string_view machine_keys[] = {"State", "Parallel", "Final", "Initial", "Var", "Event", "Function"};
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
            if (auto variable = parts_.read_variable(block, "{Var \"name\" value}"))
                machine_.variables.push_back(std::move(*variable));
        } else if (block.is("event") || block.is("function")) {
            read_declaration(block, owner);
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

    void read_declaration(Node block, StateId owner) {
        if (owner != no_state) {
            raise(reader_, machine_rule("malformed-machine"), block,
                  Message("`{}` must stand directly in the machine", block.key()))
                .help(block.is("event") ? "for a transition on an event, write `On`" : "move it out of the state");
            parts_.lose(block);
        } else if (block.is("event")) {
            if (auto event = parts_.read_event(block)) machine_.events.push_back(std::move(*event));
        } else if (auto function = parts_.read_variable(block, "{Function \"name\" value}")) {
            machine_.functions.push_back(std::move(*function));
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
        case Problem::Kind::unknown_field: return machine_rule("unknown-field");
        case Problem::Kind::unknown_function: return machine_rule("unknown-function");
        case Problem::Kind::outside_parent: return machine_rule("initial-outside-parent");
        case Problem::Kind::clashing_targets: return machine_rule("clashing-targets");
        case Problem::Kind::expression: return machine_rule("bad-expression");
        default: return machine_rule("malformed-machine");
    }
}

bool is_about_a_name(const Problem& problem) {
    using Kind = Problem::Kind;
    return problem.kind == Kind::unknown_state || problem.kind == Kind::unknown_variable ||
           problem.kind == Kind::unknown_field || problem.kind == Kind::unknown_function;
}

/// The names of which an unknown one may be a typo.
std::vector<std::string_view> names_for(const Problem& problem, const Chart& chart) {
    const Machine& model = chart.model();
    if (problem.kind == Problem::Kind::unknown_state) return names_of(model.states);
    if (problem.kind == Problem::Kind::unknown_variable) return names_of(model.variables);
    if (problem.kind == Problem::Kind::unknown_function) {
        std::vector<std::string_view> names = names_of(model.functions);
        names.emplace_back("random");
        return names;
    }
    std::vector<std::string_view> names;
    const auto event = std::ranges::find(model.events, problem.related, &EventType::origin);
    if (event == model.events.end()) return names;
    for (const Variable& field : chart.fields(chart.event(event->name))) names.emplace_back(field.name);
    return names;
}

/// Reports the problems of a chart. All uses of one unknown name make one finding.
void report_problems(Reader& reader, const Chart& chart, const PartReader& parts) {
    const Document& document = reader.document();
    std::map<std::tuple<Problem::Kind, std::string_view, Origin>, Reader::Report> unknown;
    for (const Problem& problem : chart.problems()) {
        const Node at = document.node(problem.origin);
        const bool is_name = is_about_a_name(problem);
        if (is_name && (parts.excuses(problem.name) || !document.ok())) continue;
        if (parts.lost_something() && problem.origin == chart.model().origin) continue;
        const std::tuple key(problem.kind, std::string_view(problem.name), problem.related);
        if (const auto reported = unknown.find(key); reported != unknown.end()) {
            reported->second.note(at, "it is also named here");
            continue;
        }
        Reader::Report report = raise(reader, rule_for(problem.kind), at, problem.message);
        if (problem.length != 0) report.within(problem.offset, problem.length);
        if (problem.related != 0)
            report.note(document.node(problem.related), is_name ? "its fields are declared here" : "the other is here");
        if (!is_name) continue;
        if (unknown.size() < most_suggestions) report.suggest(names_for(problem, chart));
        unknown.emplace(key, report);
    }
}

/// Quotes say that the text is meant, except around `event.damage`, which cannot be written without them.
void report_names_as_text(Reader& reader, const Chart& chart, const PartReader& parts) {
    std::unordered_set<std::string> fields;
    for (const EventType& event : chart.model().events) {
        for (const Variable& field : event.fields) fields.insert("event." + field.name);
    }
    for (const Node argument : parts.text_arguments()) {
        const std::string name = argument.text();
        const bool is_field = fields.contains(name);
        if (!is_field && !(argument.kind() == Node::Kind::word && (chart.variable(name) || name == "dt"))) continue;
        const std::string as_text = is_field ? fmt::format(R"({{Value "'{}'"}})", name) : '"' + name + '"';
        raise(reader, machine_rule("variable-as-text"), argument,
              Message("this passes the text `{}`, not its value", name))
            .help(fmt::format(R"(write {{Value "{}"}} for the value, or {} for the text)", name, as_text));
    }
}

}  // namespace
}  // namespace extkit::machine

namespace extkit {

std::vector<ReadChart> read_charts(Reader& reader) {
    std::vector<ReadChart> charts;
    std::unordered_map<std::string, Node> names;
    for (const Node block : reader.document().root().blocks()) {
        if (!block.is("machine")) continue;
        const std::size_t findings_before = problem_count(reader);
        machine::PartReader parts(reader);
        const machine::Chart chart(machine::MachineReader(reader, parts).read(block));
        machine::report_problems(reader, chart, parts);
        const bool quiet = problem_count(reader) == findings_before;
        machine::report_names_as_text(reader, chart, parts);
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

std::vector<machine::Machine> read_machines(Reader& reader) {
    std::vector<machine::Machine> machines;
    for (const ReadChart& read : read_charts(reader)) machines.push_back(read.chart.model());
    return machines;
}

Loaded<std::vector<machine::Machine>> load_machines(const Document& document) {
    Reader reader(document);
    const std::vector<ReadChart> charts = read_charts(reader);
    auto loaded = reader.finish(std::vector<machine::Machine>());
    for (const ReadChart& read : charts) {
        loaded.value.push_back(read.chart.model());
        if (read.chart.ok() || !loaded.ok()) continue;
        const machine::Problem& problem = read.chart.problems().front();
        loaded.findings.push_back(refusal(document, machine::rule_for(problem.kind), problem.origin, problem.message));
    }
    return loaded;
}

}  // namespace extkit
