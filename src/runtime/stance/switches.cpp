#include <algorithm>
#include <map>

#include "runtime/stance/index.hpp"

namespace extkit::stance {
namespace {

using Parts = std::vector<std::string_view>;

constexpr std::string_view linked = "linked";
constexpr std::size_t most_work = 10'000'000;

class Pairing {
public:
    explicit Pairing(Index& index) : index_(index), model_(index.model) {}

    void run() {
        std::size_t rules = 0;
        for (const Switch& each : model_.switches) {
            for (const Switch::Rule& rule : each.rules) rules += rule.part ? 1 : 0;
        }
        if (rules > 0 && model_.states.size() * model_.parts > most_work / rules) {
            index_.problem = "the switches have too many `split` rules for so many states";
            return;
        }
        if (rules > 0) list_parts();
        for (const Switch& each : model_.switches) {
            auto& pairs = index_.switches[folded(each.name)];
            for (std::uint32_t i = 0; i < each.rules.size(); ++i) add_pairs(each.rules[i], i, pairs);
        }
    }

private:
    void list_parts() {
        for (StateId id = 0; id < model_.states.size(); ++id) {
            const auto& written = model_.states[id].parts;
            Parts& parts = parts_.emplace_back(written.begin(), written.end());
            parts.resize(model_.parts, linked);
            first_with_.emplace(parts, id);
        }
    }

    void add_pairs(const Switch::Rule& rule, std::uint32_t place, std::vector<Graph::Pair>& pairs) const {
        if (!rule.part) {
            const StateId* from = look_up(index_.states, rule.from);
            const StateId* to = look_up(index_.states, rule.to);
            if (from != nullptr && to != nullptr) pairs.push_back({*from, *to, place});
            return;
        }
        const std::uint32_t part = *rule.part;
        for (StateId id = 0; part < model_.parts && id < parts_.size(); ++id) {
            if (parts_[id][part] != rule.from) continue;
            Parts other = parts_[id];
            other[part] = rule.to;
            if (const auto found = first_with_.find(other); found != first_with_.end()) {
                pairs.push_back({id, found->second, place});
            }
        }
    }

    Index& index_;
    const Fsm& model_;
    std::vector<Parts> parts_;
    std::map<Parts, StateId> first_with_;
};

}  // namespace

void pair_switches(Index& index) {
    Pairing(index).run();
}

}  // namespace extkit::stance
