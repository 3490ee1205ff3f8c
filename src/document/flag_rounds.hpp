#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "extkit/document/document.hpp"

namespace extkit {

/// The sets of flags under which a text may expand differently: first the given set, then each flag that the text tests
/// switched alone, then their combinations, up to a limit.
///
///     for (FlagRounds rounds(given); rounds.next();) rounds.learn(read(rounds.flags()));
class FlagRounds {
public:
    explicit FlagRounds(std::span<const std::string> given);

    /// Moves to the next set. False if there is none, or the limit is reached.
    bool next();
    /// Queues the flags that a document of this round tests.
    void learn(const Document& document);

    [[nodiscard]] bool is_first() const { return taken_ == 1; }
    /// The flags that are on in this round, sorted. Valid until `learn` or `next`.
    [[nodiscard]] const std::vector<std::string>& flags() const { return queue_[taken_ - 1].flags; }
    /// After the last round: what the limit left out, as in "the flag `a` and 2 more". Empty if nothing.
    [[nodiscard]] std::string untried() const;

private:
    struct Round {
        std::vector<std::string> flags;
        std::string lone_switch;  ///< The flag in which it differs from the given set, if that is the only one.
    };

    std::vector<Round> queue_;
    std::set<std::vector<std::string>> queued_;
    std::size_t taken_ = 0;
};

/// "with the flag `mp`", "with the flags `a` and `b`" or "with no flag".
std::string with_flags(std::span<const std::string> flags);

}  // namespace extkit
