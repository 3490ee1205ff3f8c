#pragma once

// What the benchmarks read, and where they may write.

#include <string>
#include <string_view>
#include <vector>

namespace extkit::bench {

struct Mod {
    std::string folder;
    std::vector<std::string> bases;  ///< Lowest first.
};

/// Called once, before any benchmark, if the user names a mod.
void choose_mod(Mod chosen);
/// The mod that the user named, else a generated one.
const Mod& mod();

/// A path in a folder that is removed when the program ends.
std::string scratch_path(std::string_view name);
/// Writes a file there, with any folders that it needs, and gives its path.
std::string write_scratch(std::string_view name, std::string_view bytes);

}  // namespace extkit::bench
