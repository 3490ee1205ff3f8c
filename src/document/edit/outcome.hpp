#pragma once

// The third step of an edit: what the new bytes do to a document, found by expanding it before and after.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "document/edit/value_changes.hpp"

namespace extkit::edit {

/// A value or key that expands differently after an edit. The nodes belong to the two documents.
struct Change {
    Node block;              ///< Before the edit.
    std::string path;        ///< Of the block, as a query.
    std::size_t column = 0;  ///< From 1; 0 for the key.
    Node before;             ///< Empty if the value is added.
    Node after;              ///< Empty if it is removed.
};

struct Outcome {
    std::vector<Change> changes;  ///< In document order.
    /// Set if the edit changed the block structure or caused a new reading error. `changes` is then empty.
    std::optional<Note> damage;
};

Outcome outcome_of(const Document& before, const Document& after);

/// Returns the actual change for each requested one, in the same order; null where the value did not change.
std::vector<const Change*> changes_for(std::span<const ValueChange> requests, const Outcome& outcome);

/// Whether the value is as requested after `change`, which may be null.
bool is_as_requested(const ValueChange& request, const Change* change);

/// A value as a file would spell it, in UTF-8, and the result of arithmetic in full.
std::string expanded_text(Node value);

}  // namespace extkit::edit
