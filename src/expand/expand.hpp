#pragma once

// Reads one root as the engine does: macros, includes, mod lists and arithmetic, in one pass.

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "extkit/document/document.hpp"
#include "workspace/store.hpp"

namespace extkit {

/// Texts to read in place of what some files hold.
using StandIns = std::map<const File*, std::shared_ptr<const ParsedFile>>;

class ExpansionListener;

struct Root {
    /// Null for text that is not from a file; such text is read as if it were at the top of the tree.
    const File* file = nullptr;
    std::shared_ptr<const ParsedFile> parsed;
    std::span<const std::string> flags;
    /// Unknown macros and unfilled arguments are no error, since an includer might supply them.
    bool is_fragment = false;
    /// Also repair a lost brace where the game would read on without it, to avoid follow-on errors.
    bool repairs_all_braces = false;
    /// Also fill `Tree::macro_uses`.
    bool records_macro_uses = false;
    const StandIns* stand_ins = nullptr;  ///< For included files.
    /// A fragment that is included only by text that never runs. The arguments of that include are not known, and
    /// may fill any of its placeholders.
    bool has_includer = false;
    Effect placeholder_effect = Effect::fatal;  ///< See `Tree::placeholder_effect`.
    ExpansionListener* listener = nullptr;
    /// A missing file or macro that an unnamed base may well supply is only a note. For a caller that judges the text;
    /// one that uses the result needs the warning that it is incomplete.
    bool defers_to_base = false;
    bool keeps_mod_lists = false;  ///< For `Expansion::switch_on`.
    /// Copy the nodes of a call that is like an earlier one, instead of reading it. The document is the same, but
    /// neither the listener nor `Tree::macro_uses` gets the calls within it again.
    bool copies_repeated_calls = false;
    /// Blocks of so many nodes are folded where they are copied, for a call or a flag; 0 for none. See `detail::Folds`.
    std::uint32_t folds_blocks_from = 0;
    /// If set, a call with more blocks than this around it is left out, unless it may bear on the text after it.
    std::optional<std::size_t> wanted_depth;
};

/// Formats the findings at once, so the document does not depend on the store.
Document expand(const detail::Store& store, const Root& root);

/// For a caller that takes the diagnostics as they are. `Document::findings` can be called only while the store lives.
Document expand_unworded(const detail::Store& store, const Root& root);

/// An empty document with an `unreadable-file` finding.
Document unreadable_document(std::string name, std::string_view cause);

}  // namespace extkit
