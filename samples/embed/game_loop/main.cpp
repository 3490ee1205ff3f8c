// The three runtimes in one loop. A statechart decides what a courier does, locomotion moves and tires him, and the
// scheduler plays what he does with his hands.
//
//     game_loop samples/embed/game_loop/courier.ext

#include <iomanip>
#include <iostream>
#include <optional>
#include <string>
#include <variant>

#include <extkit/extkit.hpp>

namespace {

namespace machine = extkit::machine;
namespace multitask = extkit::multitask;

constexpr double frame = 1.0 / 60;
constexpr double road_metres = 120;
constexpr double longest_game = 600;

/// What is loaded once, and can be shared by any number of couriers and threads.
struct Assets {
    extkit::Locomotion locomotion;
    machine::Chart chart;
    multitask::Definition playbook;
};

template <typename Model>
bool is_usable(const extkit::Loaded<Model>& loaded) {
    if (loaded.ok()) return true;
    for (const extkit::Finding& finding : loaded.findings) std::cerr << extkit::to_text(finding);
    return false;
}

std::optional<Assets> load_assets(const char* path) {
    const extkit::Document document = extkit::read_file(path);
    const auto unit = extkit::load_foot_unit(document);
    const auto machines = extkit::load_machines(document);
    const auto playbook = extkit::load_playbook(document);
    if (!is_usable(unit) || !is_usable(machines) || !is_usable(playbook)) return std::nullopt;
    if (machines.value.empty()) {
        std::cerr << path << " has no machine\n";
        return std::nullopt;
    }
    return Assets{extkit::Locomotion(unit.value), machine::Chart(machines.value.front()),
                  multitask::Definition(playbook.value)};
}

void carry_out(const machine::Call& call, multitask::Scheduler& hands) {
    const auto* interaction = call.arguments.empty() ? nullptr : std::get_if<std::string>(&call.arguments.front());
    if (interaction == nullptr) return;
    if (call.name == "queue") hands.queue("courier", *interaction);
    if (call.name == "cancel") hands.cancel("courier", *interaction);
}

std::ostream& log(double time) {
    return std::cout << std::fixed << std::setprecision(1) << std::setw(5) << time << " s  ";
}

bool play(const Assets& assets) {
    extkit::Vitals vitals = assets.locomotion.start();
    multitask::Scheduler hands(assets.playbook);
    machine::Instance mind(assets.chart);
    if (!hands.ok()) {
        std::cerr << hands.error() << '\n';
        return false;
    }
    mind.on_call([&](const machine::Call& call) { carry_out(call, hands); });
    mind.on_trace([&](const machine::Trace& trace) {
        if (trace.kind == machine::Trace::Kind::enter) log(hands.time()) << trace.name << '\n';
    });
    mind.start();

    double metres = 0;
    while (mind.status() == machine::Status::running && hands.time() < longest_game) {
        const extkit::Situation situation{.gait = extkit::Gait::fast, .moving = mind.in("sprinting")};
        const extkit::Motion motion = assets.locomotion.advance(vitals, situation, frame);
        metres += extkit::metres_per_second(motion.speed) * frame;  // The legs play at motion.rate.

        const extkit::Motion sprint = assets.locomotion.motion(vitals, {.gait = extkit::Gait::fast});
        mind.set("fresh", sprint.gait == extkit::Gait::fast);
        if (metres >= road_metres) mind.send("arrived");
        mind.advance(machine::from_seconds(frame));

        for (const multitask::Event& event : hands.advance(frame)) {
            if (event.kind == multitask::EventKind::step) log(event.time) << "  plays " << event.step << '\n';
            if (event.kind == multitask::EventKind::end) mind.send("ended." + std::string(event.interaction));
        }
    }
    return mind.status() == machine::Status::done;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: game_loop FILE\n";
        return 2;
    }
    const std::optional<Assets> assets = load_assets(argv[1]);
    return assets && play(*assets) ? 0 : 1;
}
