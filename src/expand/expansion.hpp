#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "expand/expand.hpp"
#include "expand/expander.hpp"
#include "expand/flag_difference.hpp"

namespace extkit {

/// A root that has been read, with any lost brace repaired. `root` must outlive it.
class Expansion {
public:
    /// A root whose brackets do not balance has no `sections`.
    Expansion(const detail::Store& store, const Root& root, SectionUse sections = {});

    /// Its findings are not formatted. See `expand_unworded`.
    [[nodiscard]] Document document() const { return detail::Access::document(tree_); }

    /// The root and the blocks that hold a mod list, sorted. Empty if `switch_on` cannot work.
    [[nodiscard]] std::vector<std::uint32_t> holders() const;

    /// Turns the document into the one that reading the root with this further flag gives, and reads only the mod
    /// lists of that flag. It needs `Root::keeps_mod_lists`. It gives nothing if one of those lists changes a
    /// macro that other text may call, has a mistake or otherwise bears on the text after it; the document must then
    /// not be used before a later call succeeds.
    std::optional<FlagDifference> switch_on(std::string_view flag);

private:
    /// What the first reading has left in the tree.
    struct FirstNodes {
        std::uint32_t array = 0;  ///< In `Folds::arrays`.
        std::vector<std::uint32_t> placeholders;
        std::vector<std::uint32_t> quoted_placeholders;
    };

    class Switch;

    [[nodiscard]] bool can_switch() const;
    FirstNodes take_first_nodes();

    std::shared_ptr<detail::Tree> tree_;
    RepairPlan plan_;
    std::optional<Expander> expander_;
    bool ends_in_doubt_ = false;  ///< It has one closer too many, whose finding depends on what follows it.
    std::optional<FirstNodes> first_;
};

}  // namespace extkit
