#pragma once

// Made-up files with the mix of blocks, comments, macros and includes that real mods have. They hold no mistake.

#include <string>

#include "bench/harness/input.hpp"

namespace extkit::bench {

/// A soldier's template: a foot chassis and a vitality.
std::string soldier_text();

/// A mission script of about 400 bytes a trigger.
std::string mission_text(int triggers);

/// Writes a mod of about that many files, and a small game beneath it, to the scratch folder `name`.
Mod generate_mod(const std::string& name, int files);

}  // namespace extkit::bench
