#pragma once

// Every place that declares or uses a name, in all layers.

#include <string>
#include <string_view>
#include <vector>

#include "check/driver/checker.hpp"
#include "extkit/index/names.hpp"

namespace extkit {

/// Macros are no kind of the schema, since the expander knows them.
inline constexpr std::string_view macro_kind = "macro";
/// Any file, by its path or the end of that. It is named by includes and by every kind of name that is a path.
inline constexpr std::string_view file_kind = "file";

/// One place of a name.
struct Mention {
    const File* holder = nullptr;  ///< The file that has the place, or that declares the name by being called so.
    FileRange place;
    bool declares = false;
    bool is_file_name = false;  ///< It is the name of `holder`, and stands in no text.
    bool is_exact = true;
    bool is_in_string = true;
    std::string written;         ///< The whole name as it is used there.
    const File* root = nullptr;  ///< The first root through which it was found, if any.
    bool is_argument = false;    ///< Known for includes and macro calls only.
};

/// Each place once, sorted. For a name that belongs to a root, `accepts` can choose among the roots.
std::vector<Mention> mentions_of(Checker& checker, const NameKind& kind, std::string_view name,
                                 const std::function<bool(const File& root)>& accepts = {});
std::vector<Mention> mentions_of_macro(Checker& checker, std::string_view name);
std::vector<Mention> mentions_of_file(Checker& checker, const File& file);

/// The files that win their paths and are called so, or whose paths end so.
std::vector<const File*> files_called(Checker& checker, std::string_view name);

/// The names of the macros that a text defines, with the token of each.
std::vector<std::pair<std::string_view, Token>> defines_in(const SyntaxTree& syntax);

/// See `CheckSession`.
std::vector<NamePlaces> find_name(Checker& checker, std::string_view name, std::string_view kind);
std::vector<std::string> declared_names(NameIndex& index, const NameKind& kind);

}  // namespace extkit
