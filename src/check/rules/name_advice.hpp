#pragma once

// What to say about a name that nothing declares.

#include <string>

#include "check/mod_context.hpp"

namespace extkit {

/// What was probably meant, spelt to stand in for the name, or an empty string. With `surely`, only a sure typo counts.
std::string nearest_name(ModContext& mod, const RootSymbols& root, const Symbol& use, bool surely);

/// Gives a diagnostic at `use` its "did you mean" and its fix, once it is worded.
void suggest_name(ModContext& mod, Diagnostic& diagnostic, const RootSymbols& root, const Symbol& use);

}  // namespace extkit
