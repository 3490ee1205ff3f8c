#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>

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

    /// Checks the files at the same paths as these, unless that has been done.
    void check(std::span<const File* const> files);
    /// Whether that raised the same rule at the same place. The message may name things that differ between layers.
    [[nodiscard]] bool has(const Occurrence& occurrence) const;

private:
    std::unique_ptr<Checker> checker_;
    std::set<const File*> checked_;
    std::set<std::tuple<std::uint32_t, std::string_view, std::string>, std::less<>>
        raised_;  ///< Offset, rule and file.
};

}  // namespace extkit
