#pragma once

// Whether what a block names exists.

#include "check/context.hpp"
#include "schema/schema.hpp"

namespace extkit {

/// Checks the values of `block`.
void check_reference(CheckContext& context, Reference kind, Node block);

/// For a block whose keys are not all known, and whose key is a sure slip of `meant`.
void report_misspelt_key(CheckContext& context, Node block, std::string_view meant);

/// Each checks the name that is `length` bytes at `offset` of the text of `value`.
void check_entity_name(CheckContext& context, Node value, std::size_t offset, std::size_t length);
void check_breed_name(CheckContext& context, Node value, std::size_t offset, std::size_t length);

}  // namespace extkit
