#include "source/replace_file.hpp"

#include <chrono>
#include <filesystem>

#include "source/disk.hpp"
#include "source/text.hpp"

namespace extkit {
namespace {

namespace fs = std::filesystem;

std::string describe(std::error_code error) {
    std::string text(trim(error.message()));
    if (!text.empty()) text.front() = lower(text.front());
    return text;
}

/// Ends in `.temp`, which the game is documented not to load, in case a killed process leaves the file behind.
std::string spare_name() {
    return "extkit-" + std::to_string(std::chrono::steady_clock::now().time_since_epoch().count()) + ".temp";
}

}  // namespace

std::optional<std::string> apply_edits(std::string_view bytes, std::span<const Edit> edits) {
    std::string result;
    result.reserve(bytes.size());
    std::size_t done = 0;
    for (const Edit& edit : edits) {
        if (edit.offset < done || edit.offset > bytes.size() || edit.length > bytes.size() - edit.offset) {
            return std::nullopt;
        }
        result.append(bytes.substr(done, edit.offset - done)).append(edit.replacement);
        done = std::size_t{edit.offset} + edit.length;
    }
    result.append(bytes.substr(done));
    return result;
}

std::string replace_file(std::string_view path, std::string_view bytes) {
    std::error_code error;
    fs::path target = to_path(path);
    const fs::file_status status = fs::status(target, error);
    error.clear();
    if (fs::exists(status)) {
        if (!fs::is_regular_file(status)) return "it is not a regular file";
        if ((status.permissions() & fs::perms::owner_write) == fs::perms::none) return "it is read-only";
        if (is_link(std::string(path))) target = to_path(real_path(std::string(path)));
    } else if (target.has_parent_path()) {
        fs::create_directories(target.parent_path(), error);
    }
    if (error) return describe(error);

    constexpr int attempts = 100;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        error = write_and_swap(from_path(target), from_path(target.parent_path() / spare_name()), bytes);
        if (error != std::errc::file_exists) break;
    }
    return error ? describe(error) : "";
}

}  // namespace extkit
