#pragma once

// Constraints, interactions, postures, scenes and scenarios from documents. Safe to call from any thread.
//
//     auto loaded = load_playbook(read_file("evening.ext"));
//     if (loaded.ok()) multitask::Solver solver{multitask::Definition(std::move(loaded.value))};

#include "extkit/load/reader.hpp"
#include "extkit/model/playbook.hpp"

namespace extkit {

/// Those blocks at the top level, and the machines that their actors name as brains. If the result is `ok`, so is a
/// `multitask::Definition` made from it. It owns its data.
[[nodiscard]] Loaded<multitask::Playbook> load_playbook(const Document& document);

}  // namespace extkit
