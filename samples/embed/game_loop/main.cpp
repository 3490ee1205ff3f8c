// A small household in a game loop. Statecharts decide what its people do, the scheduler decides what fits together,
// and the host walks them through its own doorway. On the way it saves, loads, and reloads an edited file.
//
//     game_loop samples/embed/game_loop/household.ext samples/embed/game_loop/edited.ext

#include <cmath>
#include <iomanip>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <extkit/extkit.hpp>

namespace {

using extkit::multitask::Definition;
using extkit::multitask::Event;
using extkit::multitask::EventKind;
using extkit::multitask::Point;
using extkit::multitask::Scheduler;

constexpr int frames_a_second = 60;
constexpr double frame_seconds = 1.0 / frames_a_second;

/// What is loaded once, and can be shared by any number of households and threads.
struct Assets {
    extkit::Locomotion locomotion;
    Definition playbook;
};

/// The host's own state: for each actor who walks, its position and then the corners ahead.
using Walks = std::map<std::string, std::vector<Point>>;

struct SavedGame {
    std::string json;
    Walks walks;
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
    const auto playbook = extkit::load_playbook(document);
    if (!is_usable(unit) || !is_usable(playbook)) return std::nullopt;
    return Assets{extkit::Locomotion(unit.value), Definition(playbook.value)};
}

/// Stands for a navigation mesh: two rooms, joined by a doorway.
std::optional<std::vector<Point>> find_route(std::string_view /*actor*/, Point from, Point to) {
    constexpr Point doorway{5, 1};
    return (from.x < doorway.x) == (to.x < doorway.x) ? std::vector<Point>() : std::vector{doorway};
}

Scheduler make_world(const Definition& playbook) {
    Scheduler world(playbook, {.scene = "home"});
    world.on_route(find_route);
    world.let_host_finish(/*walks=*/true, /*steps=*/false);
    world.limit_work(20'000);
    return world;
}

/// Moves along a path, and gives whether its end is reached.
bool stride(std::vector<Point>& path, double metres) {
    for (; path.size() > 1; path.erase(path.begin())) {
        const Point leg{path[1].x - path[0].x, path[1].y - path[0].y};
        const double length = std::hypot(leg.x, leg.y);
        if (metres < length) {
            path[0] = {path[0].x + leg.x * metres / length, path[0].y + leg.y * metres / length};
            return false;
        }
        metres -= length;
    }
    return true;
}

class Game {
public:
    explicit Game(Assets assets) : world(make_world(assets.playbook)), assets_(std::move(assets)) {}

    [[nodiscard]] std::ostream& log() const {
        return std::cout << std::fixed << std::setprecision(1) << std::setw(5) << world.time() << " s  ";
    }

    void play(int seconds) {
        for (int frame = 0; frame < seconds * frames_a_second; ++frame) play_frame();
    }

    [[nodiscard]] SavedGame save() const { return {extkit::to_json(world.save()), walks_}; }

    bool load(const SavedGame& saved) {
        extkit::multitask::Snapshot snapshot;
        std::string error = extkit::from_json(saved.json, snapshot);
        if (error.empty()) error = world.restore(snapshot).error;
        if (error.empty()) walks_ = saved.walks;
        log() << (error.empty() ? "loaded" : "cannot load: " + error) << '\n';
        return error.empty();
    }

    /// If the file has mistakes or no longer fits, the game goes on as it was.
    bool reload(const char* path) {
        std::optional<Assets> edited = load_assets(path);
        if (!edited) return false;
        Scheduler next = make_world(edited->playbook);
        const extkit::Restored restored = next.restore(world.save());
        log() << (restored.ok() ? "reloaded" : "cannot reload: " + restored.error) << '\n';
        if (!restored.ok()) return false;
        for (const std::string& change : restored.changes) log() << change << '\n';
        world = std::move(next);
        assets_ = std::move(*edited);
        return true;
    }

    Scheduler world;

private:
    void play_frame() {
        const extkit::Locomotion& legs = assets_.locomotion;
        const extkit::Motion motion = legs.motion(legs.start(), {.gait = extkit::Gait::walk});
        const double metres = extkit::metres_per_second(motion.speed) * frame_seconds;
        for (auto walk = walks_.begin(); walk != walks_.end();) {
            const bool arrived = stride(walk->second, metres);
            world.report_position(walk->first, walk->second.front());
            if (arrived) world.finish(walk->first);
            walk = arrived ? walks_.erase(walk) : std::next(walk);
        }
        for (const Event& event : world.advance(frame_seconds)) {
            if (event.kind == EventKind::walk) walks_[std::string(event.actor)] = event.path;
            if (event.kind == EventKind::stop) walks_.erase(std::string(event.actor));
            if (event.kind == EventKind::step) animate(event);
            for (const auto& reason : event.because) log() << event.actor << ": " << reason.message << '\n';
        }
    }

    void animate(const Event& step) const {
        log() << step.actor << " plays " << step.step << (step.right.empty() ? "" : " with ") << step.right << '\n';
    }

    Assets assets_;
    Walks walks_;
};

bool play_evening(Game& game, const char* edited_file) {
    Scheduler& world = game.world;
    world.set_variable("ada", "hungry", true);
    world.set_variable("bo", "hungry", true);
    game.play(15);

    const SavedGame saved = game.save();
    game.log() << "saved\n";
    world.remove("stool");
    game.play(3);
    if (!game.load(saved)) return false;
    game.play(15);

    world.add("cy", "visitor", {9.5, 0.5}, 180);
    world.queue("ada", "greet", {{"person", "cy"}});
    game.play(10);

    if (!game.reload(edited_file)) return false;
    world.queue("cy", "dance");
    game.play(40);
    return world.stalls().empty();
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2 && argc != 3) {
        std::cerr << "usage: game_loop FILE [EDITED_FILE]\n";
        return 2;
    }
    std::optional<Assets> assets = load_assets(argv[1]);
    if (!assets) return 1;
    Game game(std::move(*assets));
    if (!game.world.ok()) {
        std::cerr << game.world.error() << '\n';
        return 1;
    }
    return play_evening(game, argv[argc - 1]) ? 0 : 1;
}
