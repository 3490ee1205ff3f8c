#pragma once

// All that one file says about multitasking. Load it with `load_playbook`, or fill it in code.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "extkit/model/interaction.hpp"
#include "extkit/model/machine.hpp"
#include "extkit/model/scene.hpp"

namespace extkit::multitask {

struct Playbook {
    std::vector<Constraint> constraints;
    std::vector<Interaction> interactions;
    /// The allowed changes of posture. Without the list, every change is direct and instant.
    std::optional<std::vector<PostureChange>> postures;
    std::vector<Scene> scenes;
    std::vector<Scenario> scenarios;
    std::vector<machine::Machine> brains;  ///< The machines that actors name as their `brain`.
};

/// Why a playbook cannot run.
struct Problem {
    enum class Kind : std::uint8_t {
        unknown_constraint,
        unknown_interaction,
        unknown_scene,
        unknown_actor,
        unknown_brain,
        bad_brain,  ///< A `machine::Problem`.
        duplicate_name,
        cycle,
        bad_geometry,
        bad_value,
        too_large,
        bad_target,
    };

    Kind kind = Kind::bad_value;
    std::string message;
    Origin origin = 0;
    std::string name;    ///< The name that is unknown or repeated.
    Origin related = 0;  ///< The first holder of a repeated name, or the scene that lacks an actor.
};

/// Every reason for which the runtime would refuse `playbook`, except those inside brains, which a `Definition` adds.
[[nodiscard]] std::vector<Problem> validate(const Playbook& playbook);

}  // namespace extkit::multitask
