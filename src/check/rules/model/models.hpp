#pragma once

#include <span>

#include "check/rules/topics.hpp"

namespace extkit {

/// Skeletons, and how an entity uses its model.
Topic model_topic();

/// For meshes, volumes, animations and pictures, of which only the start is read.
std::span<const FileReader> model_file_readers();

}  // namespace extkit
