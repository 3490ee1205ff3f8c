#include "files/cache_folder.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>
#include <zlib.h>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "extkit/source/transaction.hpp"

namespace extkit {
namespace {

constexpr std::string_view cache_suffix = ".extkit-cache";

std::string checksum_text(std::string_view bytes) {
    return fmt::format("{:08x}", crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// An entry is this line and then its bytes.
std::string cache_header(std::string_view key, std::string_view bytes) {
    return concat({key, " ", checksum_text(bytes), "\n"});
}

}  // namespace

std::string CacheFolder::path_of(std::string_view key) const {
    return join_path(path_, concat({checksum_text(key), cache_suffix}));
}

std::string CacheFolder::read(std::string_view key) const {
    if (path_.empty()) return {};
    std::string bytes = read_from_disk(path_of(key), bound_).bytes;
    const std::size_t start = cache_header(key, "").size();
    if (bytes.size() < start || !bytes.starts_with(cache_header(key, std::string_view(bytes).substr(start)))) return {};
    bytes.erase(0, start);
    return bytes;
}

void CacheFolder::write(std::string_view key, std::string_view bytes) const {
    std::string entry = concat({cache_header(key, bytes), bytes});
    const std::string path = path_of(key);
    if (path_.empty() || entry.size() > bound_ || is_link(path)) return;
    make_room(entry.size());
    Transaction transaction;
    if (is_file(path)) {
        transaction.replace(path, read_from_disk(path, bound_).bytes, std::move(entry));
    } else {
        transaction.create(path, std::move(entry));
    }
    static_cast<void>(transaction.commit());
}

void CacheFolder::make_room(std::size_t needed) const {
    std::vector<std::pair<DiskStatus, std::string>> entries;
    std::string error;
    for (const DiskEntry& entry : list_on_disk(path_, error)) {
        if (entry.kind != DiskEntry::Kind::file || !entry.name.ends_with(cache_suffix)) continue;
        const std::string path = join_path(path_, entry.name);
        entries.emplace_back(status_on_disk(path), path);
    }
    std::ranges::sort(entries, std::greater<>(), [](const auto& entry) { return entry.first.written; });
    Transaction transaction;
    std::uint64_t held = needed;
    for (const auto& [status, path] : entries) {
        held += status.size;
        if (held > bound_) transaction.remove(path, read_from_disk(path, usual_bound).bytes);
    }
    if (held > bound_) static_cast<void>(transaction.commit());
}

}  // namespace extkit
