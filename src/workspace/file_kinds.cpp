#include "workspace/file_kinds.hpp"

#include <algorithm>
#include <array>

#include "base/disk.hpp"
#include "files/layers.hpp"

namespace extkit {
namespace {

constexpr std::array<std::string_view, 31> extender_extensions = {
    "def",     "mtl",     "set",  "inc",    "ext",     "mdl",  "mi",    "info",     "reg", "dl", "fsm",
    "presets", "pattern", "ammo", "weapon", "grenade", "mine", "hand",  "accuracy", "tex", "fx", "font",
    "ps",      "tpl",     "ctm",  "etf",    "mod",     "def1", "patch", "lng",      "ebm"};

constexpr std::array<std::string_view, 26> foreign_extensions = {
    "txt", "org", "msg", "scc", "temp", "tmp", "md",  "ini",  "db", "lnk", "zip", "rar",       "7z",
    "pak", "dds", "tga", "png", "jpg",  "wav", "xml", "xlsx", "py", "bat", "lua", "gitignore", "ds_store"};

bool is_among(std::string_view name, const auto& names) {
    return std::ranges::find(names, name) != names.end();
}

bool is_stuff(std::string_view path) {
    return path.starts_with("set/stuff/") && !is_among(extension_of(path), foreign_extensions);
}

}  // namespace

std::string_view extension_of(std::string_view path) {
    const auto last = std::find_if(path.rbegin(), path.rend(), [](char c) { return c == '.' || c == '/'; });
    return last == path.rend() || *last == '/' ? std::string_view() : std::string_view(last.base(), path.end());
}

bool is_extender_file(std::string_view path) {
    if (is_stuff(path)) return true;
    if (path.starts_with("shader/") || path.ends_with("map/multi/pattern.info") ||
        path.ends_with("map/multi/ranked.info"))
        return false;
    const std::string_view extension = extension_of(path);
    return extension.empty() ? path.starts_with("set/") || path.starts_with("properties/")
                             : is_among(extension, extender_extensions);
}

bool is_item_file(std::string_view path) {
    return is_stuff(path) && name_of(path) != ".presets" &&
           !(path.starts_with("set/stuff/_settings/") && path.ends_with(".fsm"));
}

bool is_fragment_file(std::string_view path) {
    const std::string_view extension = extension_of(path);
    return extension == "inc" || extension == "ext" || extension == "presets";
}

std::optional<std::string> path_in_layers(std::string_view written) {
    if (written.starts_with('@')) return std::nullopt;
    if (!written.starts_with('!') && !written.starts_with("//")) return std::string(written);
    const std::string path = index_path(written.substr(1));
    if (!is_within(path, "resource")) return std::nullopt;
    return "/" + std::string(path_below(path, "resource"));
}

}  // namespace extkit
