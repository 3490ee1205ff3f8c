#pragma once

// Whether one state of an actor satisfies several interactions at once, with a proof either way.
//
// The answer is exact for channels and hands. For places and headings it is exact unless moving a border by a
// centimetre would change it. Walking, changes of posture and requirements are the scheduler's concern.

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/runtime/multitask.hpp"

namespace extkit::multitask {

enum class Verdict : std::uint8_t {
    compatible,
    incompatible,
    undecided,  ///< The search reached its limit, an id is out of range, or the solver has an `error()`.
};

[[nodiscard]] std::string_view to_string(Verdict verdict);

/// Which object an interaction means by a name or a tag.
struct Target {
    std::string interaction;
    std::string name;
    std::string object;
};

/// A state in which all the interactions hold.
struct Witness {
    std::map<std::string, std::string> channels;  ///< Those that some part constrains.
    std::string left;                             ///< The item in that hand; empty if it is free.
    std::string right;
    Point position;
    double heading = 0;     ///< From 0 up to 360.
    std::string slot_kind;  ///< Empty if no slot is occupied.
    std::string slot_object;
    std::vector<Target> targets;
};

/// One part of a conflict.
struct Clash {
    std::string owner;  ///< The interaction that has the part, or the actor or object that imposes it.
    bool imposed = false;
    Origin origin = 0;
};

/// Interactions that do not fit together, although they do without any one of them.
struct Conflict {
    std::vector<std::string> interactions;
    /// What they disagree about: channel names, `hands`, `place`, `facing` or `surface`.
    std::vector<std::string> parts;
    std::vector<Clash> clashes;
    std::vector<std::string> missing;  ///< Objects and kinds of slot that the clashing parts name and the scene lacks.
    std::vector<std::string> oneself;  ///< Object names in those parts that match only the actor itself.
};

/// A requirement that the scene does not meet as it stands. It has no bearing on the verdict.
struct Unmet {
    std::string interaction;
    Setting requirement;
};

struct Answer {
    Verdict verdict = Verdict::undecided;
    std::optional<Witness> witness;  ///< If compatible.
    /// If incompatible: each interaction that cannot hold alone and each conflicting pair, or a larger set if no pair
    /// conflicts.
    std::vector<Conflict> conflicts;
    std::vector<Unmet> unmet;
};

struct SolverOptions {
    /// By default the playbook's only scene or, if it has none, an endless and empty floor.
    std::string scene;
    /// The actor whose view and imposed parts apply. The default is the scene's only actor, or none if it has several.
    std::string actor;
    std::size_t search_limit = default_search_limit;
};

/// Keeps its definition alive. Use it on one thread at a time; once moved from, only assign to it or destroy it.
class Solver {
public:
    explicit Solver(const Definition& definition, const SolverOptions& options = {});
    Solver(Solver&& other) noexcept;
    Solver& operator=(Solver&& other) noexcept;
    ~Solver();

    [[nodiscard]] bool ok() const { return error().empty(); }
    /// Why it cannot answer, such as a problem of the definition or an unknown scene. Empty if it can.
    [[nodiscard]] const std::string& error() const;
    /// The scene and the actor that the answers are about. Either can be null.
    [[nodiscard]] const Scene* scene() const;
    [[nodiscard]] const Actor* actor() const;

    /// The quick answer. It allocates only to grow the scratch space, which starts with room for hundreds of parts.
    [[nodiscard]] Verdict fits(std::span<const InteractionId> interactions);
    /// The same for an actor who stands at `position`.
    [[nodiscard]] Verdict fits_at(std::span<const InteractionId> interactions, Point position);
    /// The answer with its proof.
    [[nodiscard]] Answer explain(std::span<const InteractionId> interactions);
    /// How many searches have stopped at the `search_limit` so far. If it rises during `explain`, the answer is
    /// undecided, or its conflicts may be too few or too wide.
    [[nodiscard]] std::size_t searches_cut_short() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace extkit::multitask
