#include <benchmark/benchmark.h>
#include <simdjson.h>

#include "bench/syntax.hpp"

namespace extkit::bench {
namespace {

void parse_all(benchmark::State& state) {
    static const std::vector<simdjson::padded_string> texts(json_texts().begin(), json_texts().end());
    static simdjson::dom::parser parser;
    for ([[maybe_unused]] const auto iteration : state) {
        for (const simdjson::padded_string& text : texts) {
            if (parser.parse(text).error() != simdjson::SUCCESS) return state.SkipWithError("a text was refused");
        }
    }
}

BENCHMARK(parse_all)->Name("syntax/simdjson");

}  // namespace
}  // namespace extkit::bench
