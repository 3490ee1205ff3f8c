#include "bench/harness/input.hpp"

#include <filesystem>
#include <fstream>
#include <optional>

#include <unistd.h>

#include "bench/harness/generate.hpp"

namespace extkit::bench {
namespace {

namespace fs = std::filesystem;

struct Scratch {
    Scratch() { fs::create_directories(path); }
    ~Scratch() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }
    fs::path path = fs::temp_directory_path() / ("extkit-bench-" + std::to_string(getpid()));
};

std::optional<Mod> chosen_mod;

}  // namespace

void choose_mod(Mod chosen) {
    chosen_mod = std::move(chosen);
}

const Mod& mod() {
    if (!chosen_mod) chosen_mod = generate_mod("generated", 5000);
    return *chosen_mod;
}

std::string scratch_path(std::string_view name) {
    static const Scratch scratch;
    return scratch.path / name;
}

std::string write_scratch(std::string_view name, std::string_view bytes) {
    const fs::path path = scratch_path(name);
    fs::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

}  // namespace extkit::bench
