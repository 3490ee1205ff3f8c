#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace extkit {

/// A folder of entries that can be worked out again. Nothing here fails: an entry that is absent, damaged or made for
/// another key reads as empty, and one that cannot be written is left out. Any number of processes may share it.
class CacheFolder {
public:
    static constexpr std::size_t usual_bound = 128U << 20U;

    /// It holds at most `bound` bytes. Without a path it holds nothing.
    explicit CacheFolder(std::string path, std::size_t bound = usual_bound) : path_(std::move(path)), bound_(bound) {}

    [[nodiscard]] std::string read(std::string_view key) const;

    /// Makes room by deleting the entries that were written longest ago.
    void write(std::string_view key, std::string_view bytes) const;

private:
    [[nodiscard]] std::string path_of(std::string_view key) const;
    void make_room(std::size_t needed) const;

    std::string path_;
    std::size_t bound_;
};

}  // namespace extkit
