#pragma once

#include <span>
#include <string>

#include "extkit/check/check.hpp"
#include "schema/schema.hpp"
#include "workspace/store.hpp"

namespace extkit {

/// A key for the cache folder that changes with all that a check of `paths` in the layers beneath a mod rests on. The
/// loose files among those are read for it. Empty if the result is not to be cached: if it rests on the caller's own
/// rules or schemas, or if few of the files lie in archives or many lie loose.
std::string lower_check_key(const detail::Store& lower, const CheckOptions& options, const Schema& schema,
                            std::span<const std::string> paths);

}  // namespace extkit
