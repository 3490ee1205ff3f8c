#pragma once

#include <string>

#include "extkit/source/file_system.hpp"

namespace extkit {

/// Spells paths on disk the way that the user began to type them.
class Spelling {
public:
    explicit Spelling(std::string_view typed);

    /// An absolute path as reached from what was typed.
    [[nodiscard]] std::string operator()(std::string_view absolute) const;

private:
    std::string typed_;
    std::string absolute_;
};

/// A folder on disk as a layer.
class DiskFolder final : public FileSystem {
public:
    DiskFolder(std::string_view path, Spelling spelling);

    [[nodiscard]] Listing list(std::string_view folder) const override;
    [[nodiscard]] Contents read(std::string_view path, std::size_t limit) const override;
    [[nodiscard]] Contents read_start(std::string_view path, std::size_t count) const override;
    [[nodiscard]] std::string display_name(std::string_view path) const override;
    [[nodiscard]] std::string disk_path(std::string_view path) const override;

private:
    [[nodiscard]] std::string why_not_to_follow(const std::string& link) const;

    std::string path_;
    Spelling spelling_;
};

}  // namespace extkit
