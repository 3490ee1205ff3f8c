#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>

#include "bench/machine.hpp"

namespace extkit::bench {
namespace {

namespace front = boost::msm::front;
using boost::msm::back::state_machine;
using front::Row;

struct Next {};
struct Jump {};
struct Hit {
    double damage = 0;
};

std::size_t entries = 0;

template <int>
struct Leaf : front::state<> {
    void on_entry(const auto& /*event*/, auto& /*machine*/) { ++entries; }
};

/// It keeps its event queue, which runs each event to completion as ours does, and drops its exception handling.
template <typename Derived>
struct Chart : front::state_machine_def<Derived> {
    using no_exception_thrown = int;

private:
    Chart() = default;
    friend Derived;
};

struct Flat : Chart<Flat> {
    using initial_state = Leaf<0>;
    using transition_table =
        boost::mpl::vector<Row<Leaf<0>, Next, Leaf<1>>, Row<Leaf<1>, Next, Leaf<2>>, Row<Leaf<2>, Next, Leaf<3>>,
                           Row<Leaf<3>, Next, Leaf<0>>, Row<Leaf<0>, Jump, Leaf<2>>, Row<Leaf<1>, Jump, Leaf<3>>,
                           Row<Leaf<2>, Jump, Leaf<0>>, Row<Leaf<3>, Jump, Leaf<1>>>;
};

template <int side>
struct Middle : Chart<Middle<side>> {
    using initial_state = Leaf<0>;
    using transition_table = boost::mpl::vector<Row<Leaf<0>, Next, Leaf<1>>, Row<Leaf<1>, Next, Leaf<0>>>;
};

template <int side>
struct Branch : Chart<Branch<side>> {
    using initial_state = state_machine<Middle<side>>;
};

struct Nested : Chart<Nested> {
    using Left = state_machine<Branch<0>>;
    using Right = state_machine<Branch<1>>;
    using initial_state = Left;
    using transition_table = boost::mpl::vector<Row<Left, Jump, Right>, Row<Right, Jump, Left>>;
};

struct Pierces {
    bool operator()(const Hit& hit, const auto& machine, const auto& /*from*/, const auto& /*to*/) const {
        return hit.damage > machine.own_armour;
    }
};

template <int from>
using Graze = Row<Leaf<from>, Hit, Leaf<(from + 1) % 4>>;
template <int from>
using Wound = Row<Leaf<from>, Hit, Leaf<(from + 2) % 4>, front::none, Pierces>;

/// MSM tries the later row first.
struct Guarded : Chart<Guarded> {
    double own_armour = armour;

    using initial_state = Leaf<0>;
    using transition_table =
        boost::mpl::vector<Graze<0>, Graze<1>, Graze<2>, Graze<3>, Wound<0>, Wound<1>, Wound<2>, Wound<3>>;
};

void send_hits(benchmark::State& state) {
    state_machine<Guarded> machine;
    machine.start();
    entries = 0;
    const std::vector<double>& all = damage_mix();
    for ([[maybe_unused]] const auto iteration : state) {
        for (const double damage : all) machine.process_event(Hit{damage});
    }
    finish_machine(state, entries);
}

template <typename Definition>
void send_all(benchmark::State& state) {
    state_machine<Definition> machine;
    machine.start();
    entries = 0;
    const std::vector<Signal>& all = event_mix();
    for ([[maybe_unused]] const auto iteration : state) {
        for (const Signal signal : all) {
            if (signal == Signal::next) {
                machine.process_event(Next());
            } else {
                machine.process_event(Jump());
            }
        }
    }
    finish_machine(state, entries);
}

BENCHMARK(send_all<Flat>)->Name("machine/flat/msm");
BENCHMARK(send_all<Nested>)->Name("machine/nested/msm");
BENCHMARK(send_hits)->Name("machine/guard/msm");

}  // namespace
}  // namespace extkit::bench
