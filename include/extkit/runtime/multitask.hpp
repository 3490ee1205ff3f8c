#pragma once

// A playbook made ready for the solver (multitask_solver.hpp) and the scheduler (multitask_scheduler.hpp).

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "extkit/model/playbook.hpp"

namespace extkit::multitask {

struct Program;  // Internal.

/// The index of an interaction in `Playbook::interactions`.
using InteractionId = std::uint32_t;

/// How much work one search may do, in parts tried and borders tested: about a tenth of a second.
inline constexpr std::size_t default_search_limit = 10'000'000;

/// Immutable. Copies are cheap and share their data, and any number of threads may use them.
class Definition {
public:
    /// Compiles `playbook`, unless it has problems. Then no solver or scheduler made from this will run.
    explicit Definition(Playbook playbook);

    [[nodiscard]] bool ok() const { return problems().empty(); }
    [[nodiscard]] std::span<const Problem> problems() const;
    [[nodiscard]] const Playbook& playbook() const;
    /// The interaction with that name.
    [[nodiscard]] std::optional<InteractionId> find(std::string_view interaction) const;

private:
    friend class Solver;
    friend class Scheduler;
    std::shared_ptr<const Program> program_;
};

}  // namespace extkit::multitask
