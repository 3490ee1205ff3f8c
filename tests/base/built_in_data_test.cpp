#include "base/built_in_data.hpp"

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "base/disk.hpp"
#include "support/catch.hpp"

using namespace extkit;

TEST_CASE("every schema file is built in, byte for byte and in name order") {
    std::set<std::string> on_disk;
    for (const auto& entry : std::filesystem::directory_iterator("grammar/schema")) {
        if (entry.path().extension() == ".ext") on_disk.insert(entry.path().stem().string());
    }
    std::vector<std::string> names;
    for (const DataFile& file : built_in_data()) {
        const std::string& name = names.emplace_back(file.name);
        CHECK(built_in_text(name) == read_from_disk("grammar/schema/" + name + ".ext", 1U << 24U).bytes);
    }
    CHECK(names == std::vector(on_disk.begin(), on_disk.end()));
    CHECK(built_in_text("no such file").empty());
}
