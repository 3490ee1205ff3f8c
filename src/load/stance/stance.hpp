#pragma once

#include <vector>

#include "extkit/load/stance.hpp"

namespace extkit {

struct ReadStances {
    stance::Fsm model;
    /// No part of it is missing, unreadable or left to an `extension`, so a name that it lacks is really undeclared.
    bool whole = true;
};

/// The graphs of a document, in order. The last is the one that counts.
std::vector<ReadStances> read_stances(Reader& reader);

}  // namespace extkit
