#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "extkit/check/check.hpp"

namespace extkit::test {

using Files = std::map<std::string, std::string>;

/// `rule@line` for each finding, with a space between.
inline std::string brief(std::span<const Finding> findings) {
    std::string text;
    for (const Finding& finding : findings)
        text += (text.empty() ? "" : " ") + finding.rule + "@" + std::to_string(finding.location.line);
    return text;
}

/// Layers in memory, lowest first.
inline Workspace layered(const std::vector<Files>& layers, ReadOptions options = {}) {
    std::vector<std::shared_ptr<const FileSystem>> sources;
    sources.reserve(layers.size());
    for (const Files& files : layers) sources.push_back(memory_files(files));
    return Workspace(sources, std::move(options));
}

/// Checks the files of the top layer.
inline CheckResult check_top(const std::vector<Files>& layers, const CheckOptions& options = {}) {
    std::vector<std::string> paths;
    for (const auto& [path, text] : layers.back()) paths.push_back("res:/" + path);
    return check(layered(layers), paths, options);
}

}  // namespace extkit::test
