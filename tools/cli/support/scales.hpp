#pragma once

// --scale and --sequence, which `speeds` and `move` share.

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "extkit/document/workspace.hpp"
#include "extkit/model/animation.hpp"

namespace extkit::cli {

/// One use of either option. With no method, no mode and no strafe it is for every row.
struct ScaleChoice {
    std::optional<Method> method;
    std::optional<Gait> mode;
    bool strafe = false;
    std::string sequence;  ///< Empty for --scale.
    double scale = 1;
};

void add_scale_options(Command& command, std::vector<ScaleChoice>& choices);

/// The soldiers' animation list. `check` reports its mistakes, so here they give just one note.
AnimationList read_animations(Console& console, const Workspace& workspace);

/// Whether the list has every sequence that is chosen. If not, says so.
bool has_sequences(Console& console, const std::vector<ScaleChoice>& choices, const AnimationList& animations);

/// --scale wins over --sequence, and within each the narrower choice wins.
void apply_choices(std::vector<ScaleChoice> choices, const AnimationList& animations, AnimationScales& scales);

}  // namespace extkit::cli
