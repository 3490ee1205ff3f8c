#include "base/names.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "cli/fsm/player.hpp"
#include "extkit/load/snapshot.hpp"
#include "extkit/runtime/stance.hpp"

namespace extkit::cli {
namespace {

using stance::RequestId;

constexpr long long most_updates = 100'000;

/// `request`, `request,request`, `~request`, `+updates` or `subset=name`.
struct StanceStimulus {
    std::string error;
    std::vector<RequestId> requests;
    bool withdraws = false;
    long long updates = 0;
    std::optional<stance::SubsetId> subset;
};

class StancePlayer final : public Player {
public:
    StancePlayer(const stance::Graph& graph, const StanceOptions& options)
        : graph_(graph), arbiter_(graph), options_(options) {
        arbiter_.on_trace([this](const stance::Trace& trace) {
            log().add(time(), to_string(trace.kind), [&] { return trace.name; });
        });
    }

    void start() override {
        arbiter_.set_subset(options_.subset);
        if (options_.from) arbiter_.place(*options_.from);
        log().add(0, "enter", [&] { return graph_.name(arbiter_.state()); });
        if (!options_.stepwise) arbiter_.settle();
    }

    std::string resume(std::string_view text) override {
        stance::Snapshot snapshot;
        const std::string error = from_json(text, snapshot);
        return error.empty() ? arbiter_.restore(snapshot).error : error;
    }

    [[nodiscard]] std::string snapshot() const override { return to_json(arbiter_.save()); }
    [[nodiscard]] std::string input_error(std::string_view input) const override { return parse(input).error; }

    void feed(std::string_view input) override {
        const StanceStimulus stimulus = parse(input);
        if (stimulus.subset) arbiter_.set_subset(stimulus.subset);
        for (const RequestId request : stimulus.requests) {
            if (stimulus.withdraws) {
                arbiter_.withdraw(request);
            } else {
                arbiter_.raise(request);
            }
        }
        for (long long update = 0; update < stimulus.updates; ++update) arbiter_.update(true);
        if (!options_.stepwise) arbiter_.settle();
    }

    [[nodiscard]] double time() const override { return static_cast<double>(arbiter_.updates()); }
    [[nodiscard]] std::string moment(double time) const override { return "update " + short_number(time); }

    [[nodiscard]] std::string summary() const override {
        const stance::State& state = graph_.model().states[arbiter_.state()];
        std::string text = state.name;
        if (!state.parts.empty()) text += " (" + comma_separated({state.parts.begin(), state.parts.end()}) + ")";
        const auto add = [&](std::string_view label, const std::vector<std::string_view>& names) {
            if (!names.empty()) text.append("; ").append(label).append(comma_separated(names));
        };
        add("next ", queue());
        add("holding ", names(arbiter_.held()));
        add("waiting to serve ", names(arbiter_.pending()));
        return text;
    }

    void write_state(JsonWriter& json) const override {
        const stance::Fsm& model = graph_.model();
        const auto subset = arbiter_.subset();
        json.key("active").begin_array().value(graph_.name(arbiter_.state())).end_array();
        json.key("split").array(model.states[arbiter_.state()].parts).key("queue").array(queue());
        json.key("pending").array(names(arbiter_.pending())).key("held").array(names(arbiter_.held()));
        json.field("subset", subset ? std::optional(model.subsets[*subset].name) : std::nullopt);
    }

    [[nodiscard]] std::string choices() const override {
        const stance::Fsm& model = graph_.model();
        std::vector<std::string> all;
        for (RequestId id = 0; id < model.requests.size(); ++id) {
            if (graph_.route({arbiter_.state(), id, arbiter_.subset()})) all.push_back(model.requests[id].name);
        }
        all.emplace_back("+UPDATES");
        for (const stance::Subset& subset : model.subsets) all.push_back("subset=" + subset.name);
        return comma_separated({all.begin(), all.end()});
    }

private:
    [[nodiscard]] std::vector<std::string_view> names(const std::vector<RequestId>& requests) const {
        std::vector<std::string_view> all;
        all.reserve(requests.size());
        for (const RequestId request : requests) all.emplace_back(graph_.model().requests[request].name);
        return all;
    }

    [[nodiscard]] std::vector<std::string_view> queue() const {
        std::vector<std::string_view> all;
        for (const stance::StateId state : arbiter_.queue()) all.push_back(graph_.name(state));
        return all;
    }

    [[nodiscard]] StanceStimulus parse(std::string_view input) const {
        constexpr std::string_view subset_prefix = "subset=";
        StanceStimulus stimulus{.withdraws = input.starts_with('~')};
        if (input.starts_with('+')) {
            if (read_integer(input.substr(1), 0LL, most_updates, stimulus.updates).empty()) return stimulus;
            return {code(input) + " is no number of updates: write a whole one up to 100000, as in `+3`"};
        }
        if (input.starts_with(subset_prefix)) {
            const std::string_view name = input.substr(subset_prefix.size());
            stimulus.subset = graph_.subset(name);
            return stimulus.subset ? stimulus
                                   : StanceStimulus{no_such("subset", name, names_of(graph_.model().subsets))};
        }
        for (const std::string_view name : split(input.substr(stimulus.withdraws ? 1 : 0), ", ")) {
            const auto request = graph_.request(name);
            if (!request) return {no_such("request", name, names_of(graph_.model().requests))};
            stimulus.requests.push_back(*request);
        }
        return stimulus;
    }

    stance::Graph graph_;
    stance::Arbiter arbiter_;
    StanceOptions options_;
};

}  // namespace

std::unique_ptr<Player> stance_player(const stance::Graph& graph, const StanceOptions& options) {
    return std::make_unique<StancePlayer>(graph, options);
}

}  // namespace extkit::cli
