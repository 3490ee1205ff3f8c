#include "base/disk.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace extkit {

namespace fs = std::filesystem;

fs::path to_path(std::string_view utf8) {
    if constexpr (std::is_same_v<fs::path::value_type, char>) return {utf8};
    // The conversion to UTF-16 throws on other bytes.
    const std::string valid = to_utf8(utf8);
    return {std::u8string(valid.begin(), valid.end())};
}

std::string from_path(const fs::path& path) {
    if constexpr (fs::path::preferred_separator == '/') return path.generic_string();
    // MinGW's generic form has lost one slash of `//server/share`.
    const std::u8string native = path.u8string();
    std::string text(native.begin(), native.end());
    std::ranges::replace(text, '\\', '/');
    return text;
}

std::string absolute_path(std::string_view path) {
    std::error_code error;
    std::string whole = from_path(fs::absolute(to_path(path.empty() ? "." : path), error));
    constexpr bool is_windows = fs::path::preferred_separator != '/';
    if constexpr (is_windows) whole = usual_windows_path(std::move(whole));
    if (is_windows && whole.starts_with("//./")) return whole;  // A device, such as NUL.
    // MinGW would take one slash off `//server/share`.
    const std::size_t kept = is_windows && whole.starts_with("//") ? 1 : 0;
    const fs::path normal = to_path(std::string_view(whole).substr(kept)).lexically_normal();
    return whole.substr(0, kept) + from_path(normal.has_filename() ? normal : normal.parent_path());
}

std::string usual_windows_path(std::string path) {
    if (path.starts_with("//?/UNC/")) return "//" + path.substr(8);
    if (path.starts_with("//?/") && path.size() > 5 && path[5] == ':') path.erase(0, 4);
    if (path.size() > 1 && path[1] == ':' && path[0] >= 'a' && path[0] <= 'z')
        path[0] = static_cast<char>(path[0] - ('a' - 'A'));
    return path;
}

bool same_path(std::string_view a, std::string_view b, LetterCase letter_case) {
    return letter_case == LetterCase::ignored ? same_name(a, b) : a == b;
}

std::string join_path(std::string_view folder, std::string_view name) {
    std::string path;
    path.reserve(folder.size() + name.size() + 1);
    path += folder;
    if (!folder.empty() && !name.empty() && folder.back() != '/') path += '/';
    path += name;
    return path;
}

std::string_view parent_of(std::string_view path) {
    const auto slash = path.rfind('/');
    if (slash == std::string_view::npos) return {};
    const bool is_top = slash == 0 || path[slash - 1] == ':';
    return path.substr(0, is_top ? slash + 1 : slash);
}

std::string_view name_of(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

bool is_within(std::string_view path, std::string_view folder, LetterCase letter_case) {
    if (!same_path(path.substr(0, folder.size()), folder, letter_case)) return false;
    return folder.empty() || folder.back() == '/' || path.size() == folder.size() || path[folder.size()] == '/';
}

std::string_view path_below(std::string_view path, std::string_view folder) {
    path.remove_prefix(folder.size());
    return path.starts_with('/') ? path.substr(1) : path;
}

bool is_folder(std::string_view path) {
    return status_on_disk(std::string(path.empty() ? "." : path)).kind == DiskStatus::Kind::folder;
}

bool is_file(std::string_view path) {
    return status_on_disk(std::string(path)).kind == DiskStatus::Kind::file;
}

bool really_within(const std::string& path, const std::string& folder) {
    const std::string top = real_path(folder);
    return !top.empty() && is_within(real_path(path), top);
}

std::string find_entry(std::string_view folder, std::string_view name) {
    std::string exact = join_path(folder, name);
    if (status_on_disk(exact).kind != DiskStatus::Kind::missing) return exact;
    std::string error;
    for (const DiskEntry& entry : list_on_disk(std::string(folder.empty() ? "." : folder), error)) {
        if (same_name(entry.name, name)) return join_path(folder, entry.name);
    }
    return {};
}

std::string too_large(std::size_t limit) {
    return fmt::format("it is larger than the limit of {} bytes for one file (file_bytes)", limit);
}

}  // namespace extkit
