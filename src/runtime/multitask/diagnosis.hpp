#pragma once

// What a conflict is about, found by searching again with some of the parts left out.

#include <string_view>
#include <vector>

#include "runtime/multitask/search.hpp"

namespace extkit::multitask {

/// Looks into one query that has no solution. It must not outlive the search or the query's requests.
class Diagnosis {
public:
    Diagnosis(Search& search, const Query& query);

    /// The names of the aspects that clash: each that does so alone, or else a minimal set that does so together.
    [[nodiscard]] std::vector<std::string_view> parts() const;
    /// Fills in a minimal set of clashing parts for each of those, and what they name that the scene lacks.
    void add_clashes(Conflict& conflict);

private:
    struct Leaf {
        Index clause = none;
        std::string_view owner;
        bool imposed = false;
    };

    void add_imposing();
    void add_leaves(Index root, std::string_view owner, bool imposed);
    bool fails_with(const std::vector<Index>& aspects);
    void find_groups();
    [[nodiscard]] bool bounds_search(const Leaf& leaf) const;
    void add_lack(const Clause& clause, Conflict& conflict) const;

    Search& search_;
    Query query_;
    std::size_t work_limit_;
    std::vector<Leaf> leaves_;
    std::vector<std::vector<Index>> groups_;  ///< Sets of aspects, each of which is enough for the conflict.
};

}  // namespace extkit::multitask
