#pragma once

#include <vector>

#include "extkit/load/stance.hpp"

namespace extkit {

/// A stance graph, with what its checks need to know of how it was written.
struct ReadStances {
    struct FromTagged {
        stance::StateId target = 0;
        std::vector<stance::Reference> tags;
        bool matched = false;
    };

    stance::Fsm model;
    std::vector<FromTagged> from_tagged;
    /// No part of it is missing, unreadable or left to an `extension`, so a name that it lacks is truly lacking.
    bool whole = true;
};

/// The graphs of a document, in order. The last is the one that counts.
std::vector<ReadStances> read_stances(Reader& reader);

}  // namespace extkit
