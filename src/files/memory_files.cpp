#include "base/disk.hpp"
#include "extkit/source/file_system.hpp"

namespace extkit {
namespace {

class MemoryFiles final : public FileSystem {
public:
    explicit MemoryFiles(std::map<std::string, std::string> files) : files_(std::move(files)) {}

    [[nodiscard]] Listing list(std::string_view folder) const override {
        const std::string prefix = folder.empty() ? "" : std::string(folder) + "/";
        Listing listing;
        for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix); ++file) {
            const std::string_view rest = std::string_view(file->first).substr(prefix.size());
            Entry entry{std::string(rest.substr(0, rest.find('/'))), rest.find('/') != std::string_view::npos};
            const bool seen = entry.is_folder && !listing.entries.empty() && listing.entries.back().is_folder &&
                              listing.entries.back().name == entry.name;
            if (!seen) listing.entries.push_back(std::move(entry));
        }
        return listing;
    }

    [[nodiscard]] Contents read(std::string_view path, std::size_t limit) const override {
        const auto file = files_.find(std::string(path));
        if (file == files_.end()) return {.error = "no such file or directory"};
        if (file->second.size() > limit) return {.error = too_large(limit)};
        return {.bytes = file->second};
    }

private:
    std::map<std::string, std::string> files_;
};

}  // namespace

std::shared_ptr<const FileSystem> memory_files(std::map<std::string, std::string> files) {
    return std::make_shared<MemoryFiles>(std::move(files));
}

}  // namespace extkit
