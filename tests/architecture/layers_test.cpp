// Includes run one way between the folders. docs/architecture.md describes the layers.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "support/catch.hpp"

namespace {

/// A folder of `src/` may include itself and those before it.
constexpr std::string_view layer_order[] = {"grammar", "base",     "diagnostics", "files",  "syntax", "workspace",
                                            "expand",  "document", "schema",      "index",  "model",  "runtime",
                                            "load",    "check",    "ide",         "report", "c_api"};

std::string_view first_folder(std::string_view path) {
    return path.substr(0, path.find('/'));
}

/// A public header belongs to the layer of its folder's name, except for these few, whose code lies lower.
std::string_view layer_of(std::string_view header) {
    if (!header.starts_with("extkit/")) return first_folder(header);
    if (header == "extkit/load/reader.hpp" || header == "extkit/report/document.hpp") return "document";
    if (header == "extkit/document/folders.hpp") return "workspace";
    if (header == "extkit/extkit.h" || header == "extkit/extkit.hpp") return "c_api";
    if (header == "extkit/version.hpp" || header.starts_with("extkit/source/")) return "base";
    return first_folder(header.substr(header.find('/') + 1));
}

bool library_may_include(std::string_view layer, std::string_view header) {
    const std::string_view used = layer_of(header);
    if (layer == "model" || layer == "runtime") return used == layer || used == "model";
    // Two exceptions. `workspace/` reads mod.info, options.set and patches as documents, since the game expands macros
    // in them too. And the options and the kinds of node that `expand/` needs are declared with the public document.
    if (layer == "workspace" && header == "extkit/document/workspace.hpp") return true;
    if (layer == "expand" && (header == "extkit/document/workspace.hpp" || header == "extkit/document/document.hpp"))
        return true;
    const auto* own = std::ranges::find(layer_order, layer);
    return own != std::end(layer_order) && std::ranges::find(layer_order, used) <= own;
}

bool tool_may_include(std::string_view tool, std::string_view header) {
    const std::string_view used = first_folder(header);
    return used == tool || used == "lsp" || used == "extkit" || used == "base" || used == "ide" || used == "report";
}

/// Fails with a line for each `#include "folder/..."` at or below `top` that `is_allowed` refuses.
template <typename Allowed>
void check_includes(const std::string& top, Allowed is_allowed) {
    constexpr std::string_view start = "#include \"";
    std::string refused;
    std::size_t seen = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
        if (!entry.is_regular_file()) continue;
        const std::string path = entry.path().generic_string();
        std::ifstream file(entry.path());
        for (std::string line; std::getline(file, line);) {
            if (!line.starts_with(start)) continue;
            const std::string header = line.substr(start.size(), line.find('"', start.size()) - start.size());
            ++seen;
            if (header.find('/') != std::string::npos && !is_allowed(path, header))
                refused.append(path).append(" includes ").append(header).append("\n");
        }
    }
    REQUIRE(seen > 0);
    INFO(refused);
    CHECK(refused.empty());
}

std::string_view below_top(std::string_view path) {
    return path.substr(path.find('/') + 1);
}

}  // namespace

TEST_CASE("a layer includes only the layers beneath it") {
    check_includes("src", [](std::string_view path, std::string_view header) {
        return library_may_include(path == "src/version.cpp" ? "base" : first_folder(below_top(path)), header);
    });
    check_includes("include", [](std::string_view path, std::string_view header) {
        return header.starts_with("extkit/") && library_may_include(layer_of(below_top(path)), header);
    });
}

TEST_CASE("the program and the language server use the public API, and of src/ only base/, ide/ and report/") {
    for (const std::string tool : {"cli", "lsp"}) {
        check_includes("tools/" + tool,
                       [&](std::string_view, std::string_view header) { return tool_may_include(tool, header); });
    }
}
