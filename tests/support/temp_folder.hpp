#pragma once

#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include "base/disk.hpp"

namespace extkit::test {

/// A new folder that is deleted, with its contents, at the end of a test. Names are UTF-8 and relative to it.
class TempFolder {
public:
    TempFolder(std::initializer_list<std::pair<std::string_view, std::string_view>> files = {}) {
        std::random_device chance;
        do {
            top_ = std::filesystem::temp_directory_path() / ("extkit-test-" + std::to_string(chance()));
        } while (!std::filesystem::create_directory(top_));
        for (const auto& [name, bytes] : files) write(name, bytes);
    }
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(top_, ignored);
    }

    [[nodiscard]] std::string path(std::string_view name = {}) const { return join_path(from_path(top_), name); }

    /// Makes the folders on the way too.
    void write(std::string_view name, std::string_view bytes) const {
        const std::filesystem::path file = to_path(path(name));
        std::filesystem::create_directories(file.parent_path());
        std::ofstream(file, std::ios::binary) << bytes;
    }

    [[nodiscard]] std::string read(std::string_view name) const {
        std::ostringstream bytes;
        bytes << std::ifstream(to_path(path(name)), std::ios::binary).rdbuf();
        return bytes.str();
    }

    /// `text` without the folder's own path, so that whole messages can be compared.
    [[nodiscard]] std::string relative(std::string text) const {
        const std::string prefix = path() + '/';
        for (auto at = text.find(prefix); at != std::string::npos; at = text.find(prefix, at)) {
            text.erase(at, prefix.size());
        }
        return text;
    }

private:
    std::filesystem::path top_;
};

}  // namespace extkit::test
