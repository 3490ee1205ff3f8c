// One libFuzzer program for all targets: `extkit_fuzz --target=NAME [--examples=FOLDER] [libFuzzer's arguments]`.

#include <cstdint>
#include <fstream>
#include <span>
#include <string>

#include "extkit/check/check.hpp"
#include "fuzz/targets/support.hpp"
#include "fuzz/targets/targets.hpp"

namespace {

const extkit::fuzz::Target* chosen = nullptr;

/// Each rule's example reaches code that random inputs would take long to find.
void write_examples(std::string_view folder) {
    for (const extkit::Rule* rule : extkit::all_rules())
        std::ofstream(std::string(folder) + '/' + std::string(rule->name), std::ios::binary) << rule->example;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer sets these signatures.

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    for (const std::string_view word : std::span(*argv, static_cast<std::size_t>(*argc))) {
        const std::string_view value = word.substr(word.find('=') + 1);
        if (word.starts_with("--target=")) chosen = extkit::fuzz::find_target(value);
        if (word.starts_with("--examples=")) write_examples(value);
    }
    extkit::fuzz::require(chosen != nullptr, "--target=NAME names a folder of tools/fuzz/seeds");
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->run({reinterpret_cast<const char*>(data), size});
    return 0;
}

// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
