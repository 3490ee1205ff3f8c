#pragma once

#include <optional>

#include "extkit/load/reader.hpp"
#include "extkit/model/stance.hpp"

namespace extkit {

/// The `{FSM ...}` of a template such as `human_fsm.ext`, or of an entity; nothing if it has none. A later block adds
/// to an earlier one, unless it has another type word or a `Start` of its own. `{extension ...}` is not followed.
/// The result owns its data, and holds what could be read even if it is not `ok`. Safe to call from any thread.
[[nodiscard]] Loaded<std::optional<stance::Fsm>> load_stances(const Document& document);

}  // namespace extkit
