#include <benchmark/benchmark.h>
#include <rapidjson/document.h>

#include "bench/syntax.hpp"

namespace extkit::bench {
namespace {

void parse_all(benchmark::State& state) {
    using Pool = rapidjson::MemoryPoolAllocator<>;
    const std::vector<std::string>& texts = json_texts();
    // Like the other two parsers, it reuses its memory from file to file.
    static std::vector<char> values(64U << 20U);
    static std::vector<char> stack(16U << 20U);
    for ([[maybe_unused]] const auto iteration : state) {
        for (const std::string& text : texts) {
            Pool value_pool(values.data(), values.size());
            Pool stack_pool(stack.data(), stack.size());
            rapidjson::GenericDocument<rapidjson::UTF8<>, Pool, Pool> document(&value_pool, stack.size() / 2,
                                                                               &stack_pool);
            if (document.Parse(text.c_str()).HasParseError()) return state.SkipWithError("a text was refused");
            benchmark::DoNotOptimize(document.Begin());
        }
    }
}

BENCHMARK(parse_all)->Name("syntax/rapidjson");

}  // namespace
}  // namespace extkit::bench
