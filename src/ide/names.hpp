#pragma once

// The names of the schema, such as those of entities, items and zones, as the index knows them.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/jobs/references.hpp"
#include "ide/view.hpp"

namespace extkit::ide {

/// It is valid as long as its view is.
struct GameName {
    const NameKind* kind = nullptr;
    std::string key;  ///< What the index looks it up by.
    std::string written;
    std::vector<Declaration> declarations;
    const extkit::Symbol* symbol = nullptr;  ///< Null if no schema says that the name stands here.
};

/// The name under the cursor as written, which may be one of several in a string or an argument.
std::string_view word_under_cursor(const View& view);

/// What the word under the cursor names, the most telling first: a card may be an entity too. `nodes` are those under
/// the cursor.
std::vector<GameName> names_under_cursor(View& view, std::span<const Node> nodes);

/// The name that the view's file declares by being called so, if any.
std::optional<GameName> name_of_file(View& view);

/// The file that a name stands for, if it is a path from the file that uses it. Else null.
const File* file_at_path(const GameName& name);

/// Every place of a name. One that belongs to a scene or an entity is sought only in the roots that see it.
std::vector<Mention> mentions_of_name(View& view, const GameName& name);

/// The mod's own roots that can declare a kind of name.
std::vector<const RootSymbols*> own_roots_declaring(Mod& mod, const NameKind& kind);

}  // namespace extkit::ide
