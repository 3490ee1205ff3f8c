#include "load/write/models.hpp"

namespace extkit::test {
namespace {

class MachineMaker {
public:
    using Action = machine::Action;
    using State = machine::State;
    using Transition = machine::Transition;
    using Kind = machine::Term::Kind;

    explicit MachineMaker(Dice& dice) : dice_(dice) {}

    machine::Machine make() {
        model_ = {.name = dice_.text(),
                  .variables = {{"n", dice_.any_number()}, {"s", dice_.text()}, {"b", dice_.flip()}},
                  .events = {{"hit", {{"damage", dice_.any_number()}}}},
                  .functions = {{"ask", dice_.positive()}}};
        for (std::size_t count = 1 + dice_.below(2); count > 0; --count) add_state(machine::no_state, 2);
        if (dice_.flip()) model_.initial = {{{model_.states.front().name}}, actions(0)};
        for (State& state : model_.states) {
            if (state.kind != State::Kind::plain && state.kind != State::Kind::parallel) continue;
            for (auto* block : {&state.enter, &state.exit, &state.pause, &state.resume, &state.update}) {
                if (dice_.below(4) == 0) *block = actions(2);
            }
            state.transitions = dice_.list(0, 2, [this] { return transition(); });
        }
        return model_;
    }

private:
    void add_state(machine::StateId parent, std::size_t depth) {
        const auto id = static_cast<machine::StateId>(model_.states.size());
        model_.states.push_back({.name = "state " + std::to_string(id), .parent = parent});
        if (depth == 0 || dice_.flip()) return;
        add_state(id, depth - 1);
        add_state(id, depth - 1);
        const machine::Initial initial = {{{model_.states[id + 1].name}}, actions(0)};
        if (dice_.flip()) {
            model_.states[id].kind = State::Kind::parallel;
            return;
        }
        if (dice_.flip()) model_.states[id].initial = initial;
        model_.states.push_back({.name = "end " + std::to_string(id), .kind = State::Kind::final, .parent = id});
        model_.states.push_back({.name = "was " + std::to_string(id),
                                 .kind = dice_.flip() ? State::Kind::history : State::Kind::deep_history,
                                 .parent = id,
                                 .initial = initial});
    }

    void add_number(std::vector<machine::Term>& terms, std::size_t depth) {
        static constexpr Kind operators[] = {Kind::negate,    Kind::absolute, Kind::add,
                                             Kind::subtract,  Kind::multiply, Kind::divide,
                                             Kind::remainder, Kind::minimum,  Kind::maximum};
        if (depth == 0 || dice_.below(3) == 0) {
            const std::vector<machine::Term> operands = {{Kind::constant, dice_.positive()},
                                                         {Kind::variable, std::string("n")},
                                                         {Kind::function, std::string("ask")},
                                                         {Kind::random}};
            terms.push_back(operands[dice_.below(operands.size())]);
            return;
        }
        const std::size_t choice = dice_.below(std::size(operators));
        add_number(terms, depth - 1);
        if (choice > 1) add_number(terms, depth - 1);
        terms.push_back({operators[choice]});
    }

    void add_truth(std::vector<machine::Term>& terms, std::size_t depth) {
        static constexpr Kind operators[] = {Kind::logical_not, Kind::logical_and, Kind::logical_or, Kind::equal};
        const std::size_t choice = depth == 0 ? 4 + dice_.below(4) : dice_.below(8);
        if (choice < 4) {
            add_truth(terms, depth - 1);
            if (choice > 0) add_truth(terms, depth - 1);
            terms.push_back({operators[choice]});
        } else if (choice == 4) {
            add_number(terms, 1);
            add_number(terms, 1);
            terms.push_back({static_cast<Kind>(static_cast<std::size_t>(Kind::equal) + dice_.below(6))});
        } else if (choice == 5) {
            terms.insert(
                terms.end(),
                {{Kind::variable, std::string("s")}, {Kind::constant, std::string("a \"b\" {")}, {Kind::not_equal}});
        } else {
            terms.push_back(choice == 6 ? machine::Term{Kind::in_state, std::string("state 0")}
                                        : machine::Term{Kind::constant, dice_.flip()});
        }
    }

    machine::Expression number() {
        machine::Expression expression;
        add_number(expression.terms, 3);
        return expression;
    }

    machine::Expression truth() {
        machine::Expression expression;
        add_truth(expression.terms, 3);
        return expression;
    }

    Action action(std::size_t depth) {
        Action made{.kind = static_cast<Action::Kind>(dice_.below(depth == 0 ? 5 : 6)), .name = "hit"};
        if (made.kind == Action::Kind::call) {
            made.name = dice_.text();
            made.arguments = {dice_.text(), 0.0, dice_.flip(), dice_.any_number()};
            if (dice_.flip()) made.computed_arguments = {{}, number(), {}, {}};
        } else if (made.kind == Action::Kind::set) {
            made.name = "n";
            made.value = number();
        } else if (made.kind == Action::Kind::when) {
            made = {.kind = made.kind, .value = truth(), .then = actions(depth - 1), .otherwise = actions(depth - 1)};
        } else if (made.kind != Action::Kind::cancel && dice_.flip()) {
            made.fields = {{"damage", number()}};
        }
        if (made.kind != Action::Kind::send) return made;
        if (dice_.flip()) made.id = dice_.text();
        if (dice_.flip()) {
            made.delay = dice_.positive();
        } else if (dice_.flip()) {
            made.computed_delay = number();
        }
        return made;
    }

    std::vector<Action> actions(std::size_t depth) {
        return dice_.list(0, 2, [&] { return action(depth); });
    }

    Transition transition() {
        Transition made{.trigger = static_cast<Transition::Trigger>(dice_.below(3)),
                        .kind = static_cast<Transition::Kind>(dice_.below(4)),
                        .actions = actions(1)};
        if (made.trigger == Transition::Trigger::event) made.events = {{"hit"}, {"go.on"}};
        if (made.trigger == Transition::Trigger::after && dice_.flip()) {
            made.computed_delay = number();
        } else if (made.trigger == Transition::Trigger::after) {
            made.delay = dice_.positive();
        }
        if (dice_.flip()) made.guard = truth();
        if (made.kind == Transition::Kind::push || made.kind == Transition::Kind::reset) made.targets = {{"state 0"}};
        if (made.kind == Transition::Kind::to && dice_.below(4) > 0) {
            made.targets = {{model_.states[dice_.below(model_.states.size())].name}};
            made.internal = dice_.flip();
        }
        return made;
    }

    Dice& dice_;
    machine::Machine model_;
};

}  // namespace

machine::Machine random_machine(Dice& dice) {
    return MachineMaker(dice).make();
}

}  // namespace extkit::test
