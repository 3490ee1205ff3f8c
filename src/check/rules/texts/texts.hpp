#pragma once

// The texts that the player reads. text_files.cpp yields their keys and wordings, text_review.cpp checks those, and
// text_needs.cpp finds what has no name.

#include <string_view>
#include <unordered_set>

#include "check/rules/topics.hpp"

namespace extkit {

Topic text_topic();

void read_text_table(BlockContext& at);
void read_text_catalogue(ForeignFile& file);

/// These yield the keys under which the game seeks the name of a block, of a file, and of an item.
void yield_text_of_key(BlockContext& at);
void yield_text_of_file(BlockContext& at);
void yield_text_of_item(BlockContext& at);
/// Yields the texts that the fields within a block name by `$/`.
void yield_texts_of_folder(BlockContext& at);
/// Yields the last string of a block, unless that is no key but the very words to show.
void yield_written_text_key(BlockContext& at);

using TextKeys = std::unordered_set<std::string_view>;

/// Returns the keys that it has reported as lost.
TextKeys review_texts(ModContext& mod);
void check_needed_texts(ModContext& mod, const TextKeys& lost);

}  // namespace extkit
