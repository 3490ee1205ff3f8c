#pragma once

// Interaction scripts. blocks.cpp has the rules for one block, limits.cpp counts names, and classes.cpp holds a block
// of handlers against the entities that it applies to.

#include <cstddef>
#include <optional>
#include <string_view>

#include "check/rules/topics.hpp"

namespace extkit {

Topic script_topic();

inline bool is_entity_script(const RootSymbols& root) {
    return root.kind != nullptr && root.kind->name == "entity script";
}

void check_script_limits(ModContext& mod);
void check_script_classes(ModContext& mod);

/// The `Check` that gives a kind of name, and how many of them all scripts, or for events one entity, may have.
inline constexpr std::string_view name_limit_check = "name limit";
std::optional<std::size_t> script_name_limit(const FileKind& file, std::string_view kind);

}  // namespace extkit
