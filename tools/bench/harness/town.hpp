#pragma once

// A town of four-room houses, each with six walls, two doors and four people, and two minutes of their lives.

#include <cstddef>
#include <string>
#include <vector>

#include "extkit/runtime/multitask_scheduler.hpp"

namespace extkit::bench {

class Town {
public:
    static constexpr std::size_t frames = 120 * 60;
    static constexpr std::size_t people_per_house = 4;

    explicit Town(std::size_t houses);

    [[nodiscard]] multitask::Scheduler start() const { return multitask::Scheduler(definition_); }
    /// Gives the orders of that frame, opens and shuts its doors, and advances. Gives the number of steps that began.
    std::size_t play(multitask::Scheduler& scheduler, std::size_t frame) const;

private:
    struct Command {
        std::string actor;
        std::string interaction;
        bool cancel = false;
        std::vector<multitask::OrderTarget> targets;
    };

    struct Frame {
        std::vector<Command> commands;
        std::vector<multitask::Wall> doors;
    };

    void plan_house(std::size_t house, std::size_t houses);

    multitask::Definition definition_;
    std::vector<Frame> script_;
};

}  // namespace extkit::bench
