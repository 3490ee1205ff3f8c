#include "ide/session/archive_copies.hpp"

#include <algorithm>
#include <filesystem>
#include <random>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "extkit/source/transaction.hpp"

namespace extkit::ide {
namespace {

namespace fs = std::filesystem;

/// An entry's name is untrusted, and may mean a stream or a device to Windows.
std::string safe_name(std::string_view entry) {
    std::string name(name_of(entry));
    std::ranges::replace_if(
        name, [](char c) { return is_ascii(c) && !is_word_byte(c) && c != '.' && c != '-'; }, '_');
    const std::string stem = lower(name.substr(0, name.find('.')));
    const bool is_port = stem.size() <= 5 && (stem.starts_with("com") || stem.starts_with("lpt"));
    const bool is_device = is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
    return is_device || name.empty() || name.ends_with('.') ? "_" + name + ".ext" : name;
}

}  // namespace

ArchiveCopies::~ArchiveCopies() {
    std::error_code ignored;
    // Windows does not delete a read-only file.
    for (const auto& entry : originals_)
        fs::permissions(to_path(entry.first), fs::perms::owner_write, fs::perm_options::add, ignored);
    if (!folder_.empty()) fs::remove_all(to_path(folder_), ignored);
}

bool ArchiveCopies::make_folder() {
    std::error_code error;
    std::random_device chance;
    const fs::path folder = fs::temp_directory_path(error) / fmt::format("extkit-{:08x}{:08x}", chance(), chance());
    if (error || !fs::create_directory(folder, error)) return false;
    fs::permissions(folder, fs::perms::owner_all, error);
    folder_ = absolute_path(from_path(folder));
    return true;
}

std::string ArchiveCopies::copy(PackedFile original, std::string_view bytes) {
    const std::string name = original.name;
    std::string& known = paths_[fmt::format("{}\n{}\n{}", original.anchor, name, std::hash<std::string_view>()(bytes))];
    if (!known.empty() || (folder_.empty() && !make_folder())) return known;
    const std::string archive = safe_name(name.substr(0, lower(name).rfind(".pak/")) + ".pak");
    const std::string path = fmt::format("{}/{}-{}/{}", folder_, originals_.size() + 1, archive, safe_name(name));
    Transaction transaction;
    transaction.create(path, std::string(bytes));
    if (has_errors(transaction.commit())) return {};
    std::error_code ignored;
    fs::permissions(to_path(path), fs::perms::owner_read, ignored);
    originals_.emplace(path, std::move(original));
    return known = path;
}

const PackedFile* ArchiveCopies::original_of(const std::string& path) const {
    // Editors change the case of a drive letter.
    const auto found = std::ranges::find_if(originals_, [&](const auto& each) { return same_name(each.first, path); });
    return found != originals_.end() ? &found->second : nullptr;
}

}  // namespace extkit::ide
