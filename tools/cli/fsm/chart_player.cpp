#include <algorithm>
#include <map>
#include <set>

#include "base/numbers.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "cli/fsm/chart_input.hpp"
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

struct MadeCall {
    const Action* action = nullptr;
    std::vector<Value> computed;  ///< Its arguments, unless they are all constants.

    [[nodiscard]] const std::vector<Value>& arguments() const {
        return computed.empty() ? action->arguments : computed;
    }
};

class ChartPlayer final : public Player {
public:
    ChartPlayer(const machine::Chart& chart, Document document, Console& console, std::uint64_t seed)
        : chart_(chart), instance_(chart), document_(std::move(document)), console_(console) {
        instance_.on_trace([this](const Trace& trace) { record(trace); });
        instance_.on_decision([this](const machine::Decision& decision) { record(decision); });
        instance_.on_function(
            [this](const machine::Question& question) { return answer_of(chart_.model().functions[question.id]); });
        instance_.seed(seed);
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

    [[nodiscard]] std::string input_error(std::string_view input) const override {
        return parse_chart_input(input, chart_).error;
    }

    void feed(std::string_view input) override {
        calls_.clear();
        omitted_calls_ = 0;
        const ChartInput parsed = parse_chart_input(input, chart_);
        if (parsed.seconds) return instance_.advance(machine::from_seconds(*parsed.seconds));
        if (!parsed.event) return assign(parsed);
        if (instance_.send(*parsed.event, parsed.values) != machine::Sent::taken && instance_.fault() == nullptr) {
            log().add(time(), "ignore", [&] { return *parsed.event; });
            if (!chart_.handles(chart_.event(*parsed.event))) warn_of_unknown(*parsed.event);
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
        for (const MadeCall& call : calls_) {
            json.begin_array().value(call.action->name);
            for (const Value& argument : call.arguments()) machine::write_value(json, argument);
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
                for (const machine::Reference& event : transition.events) words.insert(with_fields(event.name));
            }
        }
        std::vector<std::string> all(words.begin(), words.end());
        const auto timer = instance_.next_timer();
        all.push_back("+" + (timer ? short_number(machine::to_seconds(*timer), 6) : "SECONDS"));
        for (std::size_t id = 0; id < instance_.variables().size(); ++id) {
            all.push_back(chart_.model().variables[id].name + "=" + machine::in_words(instance_.variables()[id]));
        }
        for (const machine::Variable& function : chart_.model().functions) {
            all.push_back(function.name + "()=" + machine::in_words(answer_of(function)));
        }
        return comma_separated({all.begin(), all.end()});
    }

private:
    [[nodiscard]] std::vector<std::string_view> names(std::span<const machine::StateId> states) const {
        std::vector<std::string_view> all;
        for (const machine::StateId state : states) all.push_back(chart_.name(state));
        return all;
    }

    /// An event as it is typed, with the defaults of its fields.
    [[nodiscard]] std::string with_fields(const std::string& event) const {
        std::string text = event;
        for (const machine::Variable& field : chart_.fields(chart_.event(event))) {
            text.append(text == event ? ":" : ",")
                .append(field.name)
                .append("=")
                .append(machine::in_words(field.value));
        }
        return text;
    }

    void assign(const ChartInput& input) {
        for (const machine::NamedValue& answer : input.answers) answers_[std::string(answer.name)] = answer.value;
        instance_.set(input.values);
    }

    [[nodiscard]] const Value& answer_of(const machine::Variable& function) const {
        const auto given = answers_.find(function.name);
        return given == answers_.end() ? function.value : given->second;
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
        const bool is_call = trace.action != nullptr && trace.action->kind == Action::Kind::call;
        if (is_call && calls_.size() == most_calls) {
            ++omitted_calls_;
        } else if (is_call) {
            calls_.push_back({trace.action});
            if (!trace.action->computed_arguments.empty())
                calls_.back().computed.assign(trace.values.begin(), trace.values.end());
        }
        log().add(time(), machine::kind_in_words(trace), [&] { return machine::in_words(trace, instance_); });
    }

    void record(const machine::Decision& decision) {
        log().add(time(), decision.taken ? "take" : "refuse", [&] {
            return machine::transition_in_words(chart_.model().states[decision.source], *decision.transition);
        });
    }

    machine::Chart chart_;
    machine::Instance instance_;
    Document document_;
    Console& console_;
    std::map<std::string, Value> answers_;
    std::vector<MadeCall> calls_;
    std::size_t omitted_calls_ = 0;
    std::set<std::string> warned_;
};

}  // namespace

std::unique_ptr<Player> chart_player(const machine::Chart& chart, const Document& document, Console& console,
                                     std::uint64_t seed) {
    return std::make_unique<ChartPlayer>(chart, document, console, seed);
}

}  // namespace extkit::cli
