#include "index/link_memo.hpp"

#include <mutex>

#include <fmt/format.h>

#include "base/packed_texts.hpp"
#include "base/release.hpp"
#include "files/archive.hpp"

namespace extkit {
namespace {

/// Fewer entries are read in about the time that it takes to write them down.
constexpr std::size_t fewest_cached = 64;

}  // namespace

LinkMemo::LinkMemo(std::string cache_folder, std::size_t layer_count, std::size_t file_bytes)
    : cache_(std::move(cache_folder)), layer_count_(layer_count), file_bytes_(file_bytes) {}

void LinkMemo::prepare(const File& file) {
    const std::lock_guard lock(mutex_);
    const auto [known, is_new_source] = by_source_.try_emplace(file.source);
    if (!is_new_source) return;
    const std::string identity = archive_identity(*file.source);
    if (identity.empty() && file.layer + 1 >= layer_count_) return;
    const auto [entry, is_new] = tables_.try_emplace({file.layer, file.source->display_name("") + identity});
    Table& table = entry->second;
    known->second = &table;
    if (!is_new || identity.empty()) return;

    table.cache_key = fmt::format("extkit {} links {} {}", release_identity(), file_bytes_, identity);
    std::string_view packed = table.texts.emplace_back(cache_.read(table.cache_key));
    constexpr std::size_t usual_entry_bytes = 100;
    table.links.reserve(packed.size() / usual_entry_bytes);
    while (!packed.empty()) {
        const std::string_view path = unpack_text(packed);
        table.links.emplace(path, unpack_text(packed));
    }
}

std::optional<std::string_view> LinkMemo::find(const File& file) const {
    const std::shared_lock lock(mutex_);
    const Table* table = by_source_.at(file.source);
    if (table == nullptr) return std::nullopt;
    const auto found = table->links.find(file.source_path);
    return found != table->links.end() ? std::optional(found->second) : std::nullopt;
}

void LinkMemo::add(const File& file, std::string_view links) {
    const std::lock_guard lock(mutex_);
    Table* table = by_source_.at(file.source);
    // A wrong checksum is reported when the entry is read, so it has to be read each time.
    if (table == nullptr || table->links.contains(file.source_path) ||
        has_wrong_checksum(*file.source, file.source_path))
        return;
    const std::string_view both = table->texts.emplace_back(file.source_path + std::string(links));
    table->links.emplace(both.substr(0, file.source_path.size()), both.substr(file.source_path.size()));
    table->has_grown = true;
}

void LinkMemo::save() {
    const std::lock_guard lock(mutex_);
    for (auto& [name, table] : tables_) {
        if (!std::exchange(table.has_grown, false) || table.cache_key.empty() || table.links.size() < fewest_cached)
            continue;
        std::string packed;
        for (const auto& [path, links] : table.links) {
            pack_text(packed, path);
            pack_text(packed, links);
        }
        cache_.write(table.cache_key, packed);
    }
}

}  // namespace extkit
