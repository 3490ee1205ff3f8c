#ifndef _WIN32

#include <cerrno>
#include <memory>
#include <system_error>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.hpp"
#include "base/text.hpp"

namespace extkit {
namespace {

std::string last_error() {
    return lower(std::generic_category().message(errno));
}

int open_to_read(const std::string& path) {
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    return open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

DiskStatus status_from(const struct stat& status) {
#ifdef __APPLE__
    const timespec written = status.st_mtimespec;
#else
    const timespec written = status.st_mtim;
#endif
    using Kind = DiskStatus::Kind;
    const Kind unless_file = S_ISDIR(status.st_mode) ? Kind::folder : Kind::other;
    return {S_ISREG(status.st_mode) ? Kind::file : unless_file, static_cast<std::uint64_t>(status.st_size),
            static_cast<std::uint64_t>(written.tv_sec) * 1'000'000'000U + static_cast<std::uint64_t>(written.tv_nsec),
            status.st_ino};
}

FilePart read_open_part(int file, std::uint64_t offset, std::span<char> buffer) {
    std::size_t filled = 0;
    while (filled < buffer.size()) {
        const ssize_t count =
            pread(file, buffer.data() + filled, buffer.size() - filled, static_cast<off_t>(offset + filled));
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return {.error = last_error()};
        if (count > 0) filled += static_cast<std::size_t>(count);
    }
    // The status is read last, so that a write during the read is noticed.
    struct stat status {};
    if (fstat(file, &status) != 0) return {.error = last_error()};
    return {.size = filled, .status = status_from(status)};
}

FileSystem::Contents read_open_file(int file, std::size_t limit) {
    struct stat status {};
    if (fstat(file, &status) != 0) return {.error = last_error()};
    if (!S_ISREG(status.st_mode))
        return {.error = S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file"};
    if (static_cast<std::uintmax_t>(status.st_size) > limit) return {.error = too_large(limit)};

    std::string bytes(static_cast<std::size_t>(status.st_size), '\0');
    std::size_t filled = 0;
    while (filled < bytes.size()) {
        const ssize_t count = read(file, bytes.data() + filled, bytes.size() - filled);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return {.error = last_error()};
        if (count > 0) filled += static_cast<std::size_t>(count);
    }
    bytes.resize(filled);
    return {.bytes = std::move(bytes)};
}

}  // namespace

FileSystem::Contents read_from_disk(const std::string& path, std::size_t limit) {
    const int file = open_to_read(path);
    if (file < 0) return {.error = last_error()};
    FileSystem::Contents contents = read_open_file(file, limit);
    close(file);
    return contents;
}

FilePart read_part(const std::string& path, std::uint64_t offset, std::span<char> buffer) {
    const int file = open_to_read(path);
    if (file < 0) return {.error = last_error()};
    FilePart part = read_open_part(file, offset, buffer);
    close(file);
    return part;
}

DiskStatus status_on_disk(const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? status_from(status) : DiskStatus();
}

bool is_link(const std::string& path) {
    std::error_code error;
    return std::filesystem::is_symlink(path, error);
}

std::string real_path(const std::string& path) {
    std::error_code error;
    return std::filesystem::canonical(path, error);
}

std::vector<DiskEntry> list_on_disk(const std::string& folder, std::string& error) {
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(folder.c_str()), closedir);
    if (!stream) {
        error = last_error();
        return {};
    }
    std::vector<DiskEntry> entries;
    while (const dirent* entry = readdir(stream.get())) {
        const std::string_view name = entry->d_name;
        if (name == "." || name == "..") continue;
        unsigned type = entry->d_type;
        struct stat status {};
        if (type == DT_UNKNOWN && fstatat(dirfd(stream.get()), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
            type = IFTODT(status.st_mode);
        }
        if (type == DT_REG) entries.push_back({std::string(name), DiskEntry::Kind::file});
        if (type == DT_DIR) entries.push_back({std::string(name), DiskEntry::Kind::folder});
        if (type == DT_LNK) entries.push_back({std::string(name), DiskEntry::Kind::link});
    }
    return entries;
}

}  // namespace extkit

#endif
