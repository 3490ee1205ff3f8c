#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "check/context.hpp"
#include "check/driver/diagnostic_pool.hpp"

namespace extkit {

class Checker;
class NameIndex;

/// The layers beneath the top one, checked by themselves. What is wrong there already is not caused by the mod.
class LowerLayers {
public:
    /// The lowest `count` layers of what `top` checks.
    LowerLayers(Checker& top, std::size_t count);
    LowerLayers(const LowerLayers&) = delete;
    LowerLayers& operator=(const LowerLayers&) = delete;
    ~LowerLayers();

    [[nodiscard]] const Layers& layers() const;
    [[nodiscard]] NameIndex& names();

    /// Checks the files at the same paths as these, unless that has been done, in this run or a cached one.
    void check(std::span<const File* const> files);
    /// Whether that raised the same rule at the same place. The message may name things that differ between layers.
    [[nodiscard]] bool has(const Occurrence& occurrence) const;

private:
    /// Returns the packed entries for `raised_`. Clears `is_sound` if a file could not be read.
    std::string raise_on(const std::vector<std::string>& paths, bool& is_sound);

    Checker& top_;
    std::unique_ptr<Checker> checker_;
    std::unordered_set<const File*> checked_;
    std::unordered_set<std::string> raised_;  ///< Rule, offset and file.
};

}  // namespace extkit
