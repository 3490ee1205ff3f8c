#pragma once

// Typed models as formatted text, which their loaders read back as the same values, with other `origin`s.
//
// Each function loads what it has written, and gives the loader's findings too, with places in that text. The text is
// empty if the language cannot spell a value. It can go to `Writer::paste`, `EditSession::insert` or `Transaction`.
// Any thread may call them.

#include <string>
#include <vector>

#include "extkit/document/workspace.hpp"
#include "extkit/load/reader.hpp"
#include "extkit/model/chassis.hpp"
#include "extkit/model/machine.hpp"
#include "extkit/model/playbook.hpp"
#include "extkit/model/vehicle.hpp"
#include "extkit/model/vitality.hpp"

namespace extkit {

/// The rows come grouped by method, without those that a later one overrides.
[[nodiscard]] Loaded<std::string> write_chassis(const FootChassis& chassis);

/// All chassis of one vehicle. The games differ in where the ordered speeds stand.
[[nodiscard]] Loaded<std::string> write_chassis(const std::vector<VehicleChassis>& chassis, Game game);

/// Limits that a later one overrides are left out. Volumes load in lower case.
[[nodiscard]] Loaded<std::string> write_vitality(const Vitality& vitality);

/// An expression is written from its terms, and keeps its `text` if that says the same.
[[nodiscard]] Loaded<std::string> write_machine(const machine::Machine& machine);

/// With its brains. An actor's speed is written in km/h, so one that was not loaded may differ in its last binary
/// digit.
[[nodiscard]] Loaded<std::string> write_playbook(const multitask::Playbook& playbook);

}  // namespace extkit
