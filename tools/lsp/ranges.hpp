#pragma once

// The protocol's `Position`, `Range`, `Location` and `TextEdit`.

#include <optional>

#include "ide/session/positions.hpp"
#include "lsp/json.hpp"

namespace extkit::lsp {

/// Each gives nothing for null.
std::optional<ide::Position> read_position(const Json& position);
std::optional<ide::Range> read_range(const Json& range);

Json to_json(ide::Position position);
Json to_json(ide::Range range);
Json to_json(const ide::FileRange& place);
Json to_json(const ide::TextEdit& edit);

}  // namespace extkit::lsp
