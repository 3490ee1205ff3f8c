// Text to lossless syntax, against JSON parsers that build the same trees.

#include "bench/syntax.hpp"

#include <benchmark/benchmark.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "bench/harness/input.hpp"
#include "bench/harness/table.hpp"
#include "extkit/document/workspace.hpp"
#include "syntax/syntax_tree.hpp"

namespace extkit::bench {
namespace {

using Kind = Token::Kind;

/// Every loose file in the extender format.
std::vector<std::string> read_texts() {
    std::vector<std::string> folders = mod().bases;
    folders.push_back(mod().folder);
    std::vector<std::string> texts;
    for (const std::string& folder : folders) {
        for (const std::string& path : Workspace(folder).files(folder))
            texts.push_back(read_from_disk(path, Limits().file_bytes).bytes);
    }
    return texts;
}

const std::vector<std::string>& texts() {
    static const std::vector<std::string> all = read_texts();
    return all;
}

std::string json_string(std::string_view bytes) {
    std::string json = "\"";
    for (const char c : to_utf8(bytes)) {
        if (c == '"' || c == '\\') json += '\\';
        json += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    return json + '"';
}

/// JSON has no `+1`, `01`, `1.` or `0x1`, and its parsers refuse huge numbers. All those become strings.
bool is_json_number(std::string_view spelling) {
    if (spelling.starts_with('-')) spelling.remove_prefix(1);
    return spelling.size() < 19 && spelling.find_first_not_of("0123456789.") == std::string_view::npos &&
           spelling.back() != '.' && (spelling.front() != '0' || spelling.size() == 1 || spelling[1] == '.');
}

std::string json_value(Kind kind, std::string_view spelling) {
    if ((kind == Kind::integer || kind == Kind::real) && is_json_number(spelling)) return std::string(spelling);
    return json_string(kind == Kind::string ? spelling.substr(1, spelling.size() - 2) : spelling);
}

std::string to_json(const SyntaxTree& tree) {
    std::string json = "[";
    std::size_t depth = 0;
    for (const Token& token : tree.tokens) {
        if (token.kind == Kind::close_block || token.kind == Kind::close_list) {
            if (depth == 0) continue;
            json += ']';
            --depth;
            continue;
        }
        if (json.back() != '[') json += ',';
        const bool opens = token.kind == Kind::open_block || token.opens_list();
        json += opens ? "[" : json_value(token.kind, tree.spelling(token));
        depth += opens ? 1 : 0;
    }
    return json + std::string(depth + 1, ']');
}

void parse_all(benchmark::State& state) {
    const std::vector<std::string>& all = texts();
    SyntaxTree tree;
    for ([[maybe_unused]] const auto iteration : state) {
        for (const std::string& text : all) {
            parse_into(tree, text);
            benchmark::DoNotOptimize(tree.tokens.data());
        }
    }
}

BENCHMARK(parse_all)->Name("syntax/extkit");

const Rows rows({{.work = "Text to lossless syntax",
                  .benchmark = "syntax/extkit",
                  .baseline = "syntax/rapidjson",
                  .baseline_name = "RapidJSON",
                  .measure = Measure::rate,
                  .at_least = 1.5},
                 {.work = "Text to lossless syntax",
                  .benchmark = "syntax/extkit",
                  .baseline = "syntax/simdjson",
                  .baseline_name = "simdjson",
                  .measure = Measure::rate}});

}  // namespace

const std::vector<std::string>& json_texts() {
    static const std::vector<std::string> all = [] {
        std::vector<std::string> made;
        for (const std::string& text : texts()) made.push_back(to_json(parse(text)));
        return made;
    }();
    return all;
}

}  // namespace extkit::bench
