#include "lsp/watchers.hpp"

#include <utility>

#include "base/disk.hpp"
#include "base/uri.hpp"

namespace extkit::lsp {
namespace {

constexpr std::string_view watch_method = "workspace/didChangeWatchedFiles";
constexpr std::string_view outer_watch = "bases";
/// Items have no extension, and any file may be one that another names.
constexpr std::string_view every_file = "**/*";

}  // namespace

void Watchers::start(std::string_view id, Array watchers) {
    const Object registration = {
        {"id", id}, {"method", watch_method}, {"registerOptions", Object{{"watchers", std::move(watchers)}}}};
    client_.ask("client/registerCapability", Object{{"registrations", Array(1, registration)}});
}

void Watchers::watch_open_folders() {
    if (!ability()["dynamicRegistration"].is_true() || std::exchange(has_started_, true)) return;
    start("files", Array(1, Object{{"globPattern", every_file}}));
}

void Watchers::watch_also(std::set<std::string> paths) {
    if (!has_started_ || paths == outer_) return;
    // The protocol spells this word so.
    if (!outer_.empty())
        client_.ask("client/unregisterCapability",
                    Object{{"unregisterations", Array(1, Object{{"id", outer_watch}, {"method", watch_method}})}});
    outer_ = std::move(paths);
    Array watchers;
    for (const std::string& path : outer_) {
        const bool is_archive = is_file(path);
        const std::string_view folder = is_archive ? parent_of(path) : path;
        const std::string_view pattern = is_archive ? name_of(path) : every_file;
        const Json glob = ability()["relativePatternSupport"].is_true()
                              ? Json(Object{{"baseUri", uri_of_path(folder)}, {"pattern", pattern}})
                              : Json(join_path(folder, pattern));
        watchers.emplace_back(Object{{"globPattern", glob}});
    }
    if (!watchers.empty()) start(outer_watch, std::move(watchers));
}

}  // namespace extkit::lsp
