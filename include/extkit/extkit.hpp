#pragma once

// The whole C++ interface; link `extkit::extkit`. The headers of `model/` and `runtime/` need only `extkit::runtime`.
//
// Unless a header says otherwise:
// - A result owns its data, and nothing keeps a reference to an argument. A view says how long it is valid.
// - Const functions and free functions may run on many threads at once; others need their object to themselves.
// - Bad input is data. A loader gives findings, and a runtime that is not `ok()` says why and does nothing. Nothing is
//   thrown but `std::bad_alloc`.
// - Text and paths are UTF-8.
// - What is in the namespace `detail`, or is marked as internal, may change in any release.

#include "extkit/check/baseline.hpp"
#include "extkit/check/check.hpp"
#include "extkit/check/project.hpp"
#include "extkit/document/compare.hpp"
#include "extkit/document/document.hpp"
#include "extkit/document/edit.hpp"
#include "extkit/document/format.hpp"
#include "extkit/document/query.hpp"
#include "extkit/document/workspace.hpp"
#include "extkit/load/locomotion.hpp"
#include "extkit/load/machine.hpp"
#include "extkit/load/playbook.hpp"
#include "extkit/load/reader.hpp"
#include "extkit/load/snapshot.hpp"
#include "extkit/load/stance.hpp"
#include "extkit/model/animation.hpp"
#include "extkit/model/chassis.hpp"
#include "extkit/model/constraint.hpp"
#include "extkit/model/expression.hpp"
#include "extkit/model/foot_unit.hpp"
#include "extkit/model/interaction.hpp"
#include "extkit/model/machine.hpp"
#include "extkit/model/origin.hpp"
#include "extkit/model/playbook.hpp"
#include "extkit/model/scene.hpp"
#include "extkit/model/stance.hpp"
#include "extkit/model/vehicle.hpp"
#include "extkit/model/vitality.hpp"
#include "extkit/report/check.hpp"
#include "extkit/report/document.hpp"
#include "extkit/report/findings.hpp"
#include "extkit/report/state_graph.hpp"
#include "extkit/runtime/journey.hpp"
#include "extkit/runtime/locomotion.hpp"
#include "extkit/runtime/machine.hpp"
#include "extkit/runtime/machine_chart.hpp"
#include "extkit/runtime/machine_snapshot.hpp"
#include "extkit/runtime/multitask.hpp"
#include "extkit/runtime/multitask_scheduler.hpp"
#include "extkit/runtime/multitask_solver.hpp"
#include "extkit/runtime/restored.hpp"
#include "extkit/runtime/stance.hpp"
#include "extkit/runtime/stance_graph.hpp"
#include "extkit/source/file_system.hpp"
#include "extkit/source/finding.hpp"
#include "extkit/source/transaction.hpp"
#include "extkit/version.hpp"
