#pragma once

// The meaning of the parts, written a second time in the plainest way, and random playbooks to compare the two on.

#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "extkit/runtime/multitask_solver.hpp"

namespace extkit::test {

/// What is known of an actor's state. The oracle tries every value of the rest.
struct KnownState {
    std::map<std::string, std::string> channels;
    std::optional<std::pair<std::string, std::string>> hands;
    std::optional<multitask::Point> position;
    std::optional<double> heading;
};

/// Whether some state of the first scene's `actor` satisfies the interactions. It tries positions 20 cm apart and
/// headings 5 degrees apart, so its "yes" is certain, and its "no" only where the position and heading are known.
/// Borders are moved outwards by `slack` metres or degrees.
bool some_state_fits(const multitask::Playbook& playbook, const multitask::Actor& actor,
                     std::span<const multitask::InteractionId> ids, const KnownState& known, double slack);

class RandomPlaybooks {
public:
    explicit RandomPlaybooks(std::uint32_t seed) : engine_(seed) {}

    /// Interactions without steps, of every kind of part, and a room of 6 by 6 metres with walls, seats and tables.
    multitask::Playbook playbook(std::size_t interactions, std::size_t actors);

    /// From 0 up to `count`. The standard distributions would give other cases on other platforms.
    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(engine_() % count); }
    double between(double low, double high) { return low + (high - low) * below(1001) / 1000; }

private:
    multitask::Part part(bool nested);
    multitask::Scene scene(std::size_t actors);
    multitask::Point point() { return {between(0.5, 5.5), between(0.5, 5.5)}; }
    std::string one_of(std::initializer_list<const char*> words) { return words.begin()[below(words.size())]; }

    std::mt19937 engine_;
};

}  // namespace extkit::test
