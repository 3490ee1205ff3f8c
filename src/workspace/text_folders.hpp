#pragma once

// Where the texts of a game or mod lie, on disk and in the index.

#include <optional>
#include <string>
#include <string_view>

namespace extkit {

/// The folder beside `resource/` in Assault Squad 2. It is mounted as `texts_folder`.
inline constexpr std::string_view as2_texts = "localization";
/// That of Gates of Hell, which holds a `texts_folder` for each language. It is mounted under its own name, so that no
/// language hides another.
inline constexpr std::string_view goh_texts = "localizations";
inline constexpr std::string_view texts_folder = "interface/text";
/// The language to which the others fall back.
inline constexpr std::string_view default_language = "default";

/// The code of the language that a path of the index belongs to. Empty if it is outside `goh_texts`.
std::string_view language_of(std::string_view path);

/// The part of a path of the index below its language's `texts_folder`. Empty if it lies elsewhere.
std::string_view path_among_texts(std::string_view path);

/// Where a path on disk lies among the files of the tree whose `/` is `root`, be it below that or in a folder of texts
/// beside it. Both paths are absolute.
std::optional<std::string> path_in_tree(std::string_view path, std::string_view root);

}  // namespace extkit
