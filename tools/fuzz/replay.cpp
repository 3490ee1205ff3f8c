// Runs files through a target once, with any compiler and without libFuzzer.

#include <iostream>
#include <string>
#include <vector>

#include "base/disk.hpp"
#include "fuzz/targets/targets.hpp"

int main(int argc, char** argv) {
    const extkit::fuzz::Target* target = argc > 2 ? extkit::fuzz::find_target(argv[1]) : nullptr;
    if (target == nullptr) {
        std::cerr << "usage: extkit_replay TARGET FILE...\n";
        return 2;
    }
    for (const std::string& path : std::vector<std::string>(argv + 2, argv + argc)) {
        const auto contents = extkit::read_from_disk(path, 1U << 30U);
        if (!contents.error.empty()) {
            std::cerr << "error: cannot read " << path << ": " << contents.error << '\n';
            return 2;
        }
        std::cout << target->name << ' ' << path << '\n' << std::flush;
        // A copy of the exact size lets AddressSanitizer see a read past the end.
        const std::vector<char> bytes(contents.bytes.begin(), contents.bytes.end());
        target->run({bytes.data(), bytes.size()});
    }
}
