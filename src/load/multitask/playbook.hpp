#pragma once

#include <string_view>

#include "extkit/load/playbook.hpp"

namespace extkit {

/// Whether the top level has blocks of a playbook. The game has a `{scenario}` and a `{scene}` of its own, which share
/// no keys with ours.
[[nodiscard]] bool has_playbook(const Document& document);

/// Reports all that keeps the playbook from running. Mistakes inside machines go to `machine_reader`, which may be the
/// same. With `names_may_be_missing`, nothing is said about names that are not declared.
multitask::Playbook read_playbook(Reader& reader, Reader& machine_reader, bool names_may_be_missing);

/// The value of `block` that spells `name`, or else the block.
[[nodiscard]] Node value_named(Node block, std::string_view name);

}  // namespace extkit
