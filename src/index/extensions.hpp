#pragma once

// Which file an `{extension "x"}` names.

#include <string_view>
#include <vector>

#include "files/layers.hpp"
#include "workspace/store.hpp"

namespace extkit {

/// The file that an extension names when it is written in a file of `folder`, or null.
const File* find_extension(const Layers& layers, const Folder* folder, std::string_view written);

/// The files that the `{extension}` blocks directly in `parent` name, in order, without those that no layer has.
/// A path is followed from the folder of the root, then from those of the files through which the block came, and last
/// from `properties/`, so that a copy of a template outside its tree finds the game's files.
std::vector<const File*> find_extensions(const detail::Store& store, const Document& document, Node parent);

/// The same for one `{extension}` block. Null if no layer has the file.
const File* find_extension(const detail::Store& store, const Document& document, Node block);

}  // namespace extkit
