#pragma once

// Statecharts from documents. The results own their data, and every function may run on many threads at once.
//
//     const auto loaded = load_machines(read_file("game.ext"));
//     if (loaded.ok() && !loaded.value.empty()) machine::Instance game{machine::Chart(loaded.value[0])};

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "extkit/load/reader.hpp"
#include "extkit/model/machine.hpp"

namespace extkit {

/// Every `{Machine ...}` at the top level, in order. If the result is `ok`, each makes a chart that is.
[[nodiscard]] Loaded<std::vector<machine::Machine>> load_machines(const Document& document);

namespace machine {

struct ParsedExpression {
    Expression expression;     ///< Without terms if there is an error.
    std::string error;         ///< Empty if there is none.
    std::uint32_t offset = 0;  ///< The bytes of the text that the error is about.
    std::uint32_t length = 0;
};

/// For a machine that is built in code. Names and types are checked when it becomes a chart.
[[nodiscard]] ParsedExpression parse_expression(std::string_view text);

}  // namespace machine
}  // namespace extkit
