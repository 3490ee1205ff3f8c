// What is published stays true: the code in the manual, and the set of public headers.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_below(const fs::path& folder, const std::set<fs::path>& extensions) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (extensions.contains(entry.path().extension())) files.push_back(entry.path());
    }
    return files;
}

/// Without their indentation, which a quotation need not keep.
std::vector<std::string> trimmed_lines(const fs::path& file) {
    std::vector<std::string> lines;
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        line.erase(line.find_last_not_of(" \t\r") + 1);
        lines.push_back(line.erase(0, line.find_first_not_of(" \t")));
    }
    return lines;
}

}  // namespace

TEST_CASE("each block of C, C++ or Python in the manual is an excerpt of a sample or a test") {
    std::vector<std::string> code;
    for (const char* folder : {"samples", "tests"}) {
        for (const fs::path& file : files_below(folder, {".c", ".cpp", ".hpp", ".py"})) {
            const std::vector<std::string> lines = trimmed_lines(file);
            code.insert(code.end(), lines.begin(), lines.end());
        }
    }

    const std::set<std::string> fences = {"```c", "```cpp", "```c++", "```cxx", "```py", "```python"};
    std::vector<fs::path> pages = files_below("docs", {".md"});
    pages.emplace_back("README.md");
    int blocks = 0;
    for (const fs::path& page : pages) {
        const std::vector<std::string> lines = trimmed_lines(page);
        for (auto line = lines.begin(); line != lines.end(); ++line) {
            if (!fences.contains(*line)) continue;
            INFO(page.generic_string() << ':' << line - lines.begin() + 1);
            const auto end = std::find(line, lines.end(), "```");
            const bool is_quoted = std::search(code.begin(), code.end(), line + 1, end) != code.end();
            CHECK(is_quoted);
            ++blocks;
        }
    }
    CHECK(blocks > 0);
}

TEST_CASE("extkit.hpp includes each public header, and they include only each other and the standard library") {
    const std::vector<std::string> umbrella = trimmed_lines("include/extkit/extkit.hpp");
    for (const fs::path& header : files_below("include", {".hpp"})) {
        const std::string name = header.lexically_relative("include").generic_string();
        INFO(name);
        const bool is_included = std::ranges::count(umbrella, "#include \"" + name + '"') == 1;
        CHECK(is_included == (name != "extkit/extkit.hpp"));
        for (const std::string& line : trimmed_lines(header)) {
            if (!line.starts_with("#include") || line.starts_with("#include \"extkit/")) continue;
            INFO(line);
            CHECK(line.find_first_of("./\"") == std::string::npos);
        }
    }
}
