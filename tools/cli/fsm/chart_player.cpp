#include <algorithm>
#include <set>

#include "base/encoding.hpp"
#include "base/names.hpp"
#include "base/numbers.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "cli/fsm/player.hpp"
#include "extkit/load/snapshot.hpp"
#include "extkit/runtime/machine.hpp"
#include "report/machine/machine_words.hpp"

namespace extkit::cli {
namespace {

using machine::Action;
using machine::Trace;
using machine::Value;

/// Bounds the memory that a long tick takes.
constexpr std::size_t most_calls = 200'000;

/// An event, `+seconds` or `variable=value`.
struct Stimulus {
    std::string error;
    std::optional<double> seconds;
    std::optional<machine::VariableId> variable;
    Value value;
};

std::string read_assigned(std::string_view word, machine::Type type, Value& value) {
    if (type == machine::Type::number) return read_value(word, value.emplace<double>());
    if (type == machine::Type::boolean) {
        value = same_name(word, "true");
        return same_name(word, "true") || same_name(word, "false") ? "" : "it takes `true` or `false`";
    }
    const bool quoted = word.size() > 1 && word.front() == word.back() && (word[0] == '"' || word[0] == '\'');
    value = to_utf8(quoted ? word.substr(1, word.size() - 2) : word);
    return {};
}

class ChartPlayer final : public Player {
public:
    ChartPlayer(const machine::Chart& chart, Document document, Console& console)
        : chart_(chart), instance_(chart), document_(std::move(document)), console_(console) {
        instance_.on_trace([this](const Trace& trace) { record(trace); });
    }

    void start() override { instance_.start(); }

    std::string resume(std::string_view text) override {
        machine::Snapshot snapshot;
        if (std::string error = from_json(text, snapshot); !error.empty()) return error;
        const Restored restored = instance_.restore(snapshot);
        for (const std::string& change : restored.changes) console_.note("since the snapshot was saved: " + change);
        return restored.error;
    }

    [[nodiscard]] std::string snapshot() const override {
        const auto saved = instance_.save();
        return saved ? to_json(*saved) : "";
    }

    [[nodiscard]] std::string input_error(std::string_view input) const override { return parse(input).error; }

    void feed(std::string_view input) override {
        calls_.clear();
        omitted_calls_ = 0;
        Stimulus stimulus = parse(input);
        if (stimulus.seconds) {
            instance_.advance(machine::from_seconds(*stimulus.seconds));
        } else if (stimulus.variable) {
            instance_.set(*stimulus.variable, std::move(stimulus.value));
        } else if (!instance_.send(input) && instance_.fault() == nullptr) {
            log().add(time(), "ignore", [&] { return input; });
            if (!chart_.handles(chart_.event(input))) warn_of_unknown(input);
        }
    }

    [[nodiscard]] std::optional<Finding> failure() const override {
        const machine::Fault* fault = instance_.fault();
        if (fault == nullptr) return std::nullopt;
        const Node at = document_.node(fault->origin != 0 ? fault->origin : chart_.model().origin);
        const bool runaway = fault->kind == machine::Fault::Kind::runaway;
        const bool empty = fault->kind == machine::Fault::Kind::empty_stack;
        return Finding{.rule = runaway ? "endless-transitions"
                               : empty ? "pop-without-push"
                                       : "covered-target",
                       .message = fault->message,
                       .location = at.location(),
                       .notes = at.trace()};
    }

    [[nodiscard]] bool done() const override { return instance_.status() == machine::Status::done; }
    [[nodiscard]] double time() const override { return machine::to_seconds(instance_.now()); }
    [[nodiscard]] std::string moment(double time) const override { return short_number(time, 6) + " s"; }

    [[nodiscard]] std::string summary() const override {
        std::string text = comma_separated(names(instance_.active()));
        if (!instance_.covered().empty()) text += ", over " + comma_separated(names(instance_.covered()));
        return done() ? text + ", done" : text;
    }

    void write_state(JsonWriter& json) const override {
        json.key("active").array(names(instance_.active())).key("covered").array(names(instance_.covered()));
        json.key("vars").begin_object();
        for (std::size_t id = 0; id < instance_.variables().size(); ++id) {
            machine::write_value(json.key(chart_.model().variables[id].name), instance_.variables()[id]);
        }
        json.end_object().key("did").begin_array();
        for (const Action* call : calls_) {
            json.begin_array().value(call->name);
            for (const Value& argument : call->arguments) machine::write_value(json, argument);
            json.end_array();
        }
        json.end_array();
        if (omitted_calls_ > 0) json.field("did_omitted", omitted_calls_);
    }

    [[nodiscard]] std::string choices() const override {
        std::set<std::string> words;
        const auto& states = chart_.model().states;
        for (machine::StateId id = 0; id < states.size(); ++id) {
            if (!instance_.in(id)) continue;
            for (const machine::Transition& transition : states[id].transitions) {
                for (const machine::Reference& event : transition.events) words.insert(event.name);
            }
        }
        std::vector<std::string> all(words.begin(), words.end());
        const auto timer = instance_.next_timer();
        all.push_back("+" + (timer ? short_number(machine::to_seconds(*timer), 6) : "SECONDS"));
        for (std::size_t id = 0; id < instance_.variables().size(); ++id) {
            all.push_back(chart_.model().variables[id].name + "=" + machine::in_words(instance_.variables()[id]));
        }
        return comma_separated({all.begin(), all.end()});
    }

private:
    [[nodiscard]] std::vector<std::string_view> names(std::span<const machine::StateId> states) const {
        std::vector<std::string_view> all;
        for (const machine::StateId state : states) all.push_back(chart_.name(state));
        return all;
    }

    [[nodiscard]] Stimulus parse(std::string_view input) const {
        Stimulus stimulus;
        if (input.starts_with('+')) {
            double& seconds = stimulus.seconds.emplace();
            if (!read_value(input.substr(1), seconds).empty() || seconds < 0 || seconds > machine::longest_seconds) {
                stimulus.error = code(input) + " is no time: write seconds from 0 to 1000000000, as in `+2.5`";
            }
        } else if (const std::size_t sign = input.find('='); sign != std::string_view::npos) {
            const std::string_view name = trim(input.substr(0, sign));
            const auto& variables = chart_.model().variables;
            stimulus.variable = chart_.variable(name);
            if (!stimulus.variable) return {no_such("variable", name, names_of(variables))};
            const std::string problem = read_assigned(
                trim(input.substr(sign + 1)), machine::type_of(variables[*stimulus.variable].value), stimulus.value);
            if (!problem.empty()) stimulus.error = "cannot set " + code(name) + ": " + problem;
        }
        return stimulus;
    }

    void warn_of_unknown(std::string_view event) {
        if (!warned_.emplace(event).second) return;
        Suggester suggester(event);
        for (machine::EventId id = 0; id < chart_.events().size(); ++id) {
            if (chart_.handles(id)) suggester.offer(chart_.events()[id]);
        }
        console_.warn("no transition of any state listens for " + code(event),
                      suggester.best().empty() ? "" : "did you mean " + code(suggester.best()) + "?");
    }

    void record(const Trace& trace) {
        const Action* action = trace.action;
        if (action == nullptr) return log().add(time(), to_string(trace.kind), [&] { return trace.name; });
        const bool is_call = action->kind == Action::Kind::call;
        if (is_call && calls_.size() == most_calls) {
            ++omitted_calls_;
        } else if (is_call) {
            calls_.push_back(action);
        }
        const std::string_view kind = is_call ? "do" : to_string(action->kind);
        log().add(time(), kind, [&] {
            if (action->kind != Action::Kind::set) return machine::in_words(*action).substr(kind.size() + 1);
            return action->name + " = " + machine::in_words(*instance_.get(action->name));
        });
    }

    machine::Chart chart_;
    machine::Instance instance_;
    Document document_;
    Console& console_;
    std::vector<const Action*> calls_;
    std::size_t omitted_calls_ = 0;
    std::set<std::string> warned_;
};

}  // namespace

std::unique_ptr<Player> chart_player(const machine::Chart& chart, const Document& document, Console& console) {
    return std::make_unique<ChartPlayer>(chart, document, console);
}

}  // namespace extkit::cli
