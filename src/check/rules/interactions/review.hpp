#pragma once

// The checks of a runnable playbook that have files of their own.

#include <set>
#include <string_view>

#include "extkit/load/reader.hpp"
#include "extkit/model/playbook.hpp"

namespace extkit::multitask {

using NameSet = std::set<std::string_view>;

void check_brains(Reader& reader, const Playbook& playbook);
void check_targets(Reader& reader, const Playbook& playbook);
/// Passes over the `excused` names, which have been reported, and adds those that it reports.
void check_transfers(Reader& reader, const Playbook& playbook, NameSet& excused);

}  // namespace extkit::multitask
