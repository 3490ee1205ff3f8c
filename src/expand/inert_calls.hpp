#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>

#include "expand/macro_table.hpp"
#include "expand/paste.hpp"

namespace extkit {

/// Recognises, without reading them, the calls that yield whole blocks and values and do nothing else: they define no
/// macro, include no file, and leave the open blocks as they are.
class InertCalls {
public:
    /// False if that is not certain.
    bool is_inert(const MacroTable& macros, const Macro& macro, std::span<const Argument> arguments);

private:
    bool has_inert_body(const MacroTable& macros, const Macro& macro);

    std::unordered_map<const Token*, bool> known_;  ///< By the first token of the body.
    std::uint64_t replacements_ = 0;                ///< See `MacroTable::replacements`.
};

}  // namespace extkit
