#include "extkit/document/workspace.hpp"

#include <algorithm>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "expand/expand.hpp"
#include "workspace/store.hpp"

namespace extkit {

using detail::Store;

std::string_view to_string(Game game) {
    return game == Game::as2 ? "as2" : "goh";
}

Workspace::Workspace(std::string_view path, ReadOptions options)
    : store_(std::make_shared<Store>(std::string(path), Store::Sources(), std::move(options))) {}

Workspace::Workspace(const std::vector<std::shared_ptr<const FileSystem>>& layers, ReadOptions options)
    : store_(std::make_shared<Store>("", layers, std::move(options))) {}

Document Workspace::read(std::string_view path) const {
    const File* file = store_->find(path);
    if (file == nullptr) {
        const char* cause = path.starts_with("res:") ? "no layer has it"
                            : is_folder(path)        ? "it is a folder"
                                                     : "no such file or directory";
        return unreadable_document(to_utf8(path), cause);
    }
    const detail::OpenedFile opened = store_->open_once(*file);
    if (!opened.parsed) return unreadable_document(file->display_name(), opened.error);
    return expand(*store_, {.file = file, .parsed = opened.parsed, .flags = store_->options().flags});
}

Document Workspace::read_text(std::string text, std::string_view name) const {
    const std::size_t limit = store_->options().limits.file_bytes;
    if (text.size() > limit) return unreadable_document(to_utf8(name), too_large(limit));
    return expand(*store_, {.parsed = std::make_shared<const ParsedFile>(to_utf8(name), std::move(text)),
                            .flags = store_->options().flags});
}

bool Workspace::contains(std::string_view path) const {
    return store_->find(path) != nullptr;
}

std::vector<std::string> Workspace::files(std::string_view path) const {
    std::vector<std::string> paths;
    for (const File* file : store_->files(path)) paths.push_back(Store::path_of(*file));
    std::ranges::sort(paths);
    return paths;
}

Game Workspace::game() const {
    return store_->game().value_or(Game::as2);
}

const std::vector<std::string>& Workspace::bases() const {
    return store_->options().bases;
}

std::vector<Finding> Workspace::findings() const {
    return store_->layers().findings();
}

void Workspace::reload(std::string_view path) {
    store_->reload(path);
}

void Workspace::set_text(std::string_view path, std::string text) {
    store_->set_text(path, std::move(text));
}

Document read_file(std::string_view path, ReadOptions options) {
    return Workspace(path, std::move(options)).read(path);
}

Document read_text(std::string text) {
    return Workspace("", {.standalone = true}).read_text(std::move(text));
}

}  // namespace extkit
