#include "index/extensions.hpp"

#include <optional>
#include <string>

#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

const File* file_named_by(const detail::Store& store, const Document& document, Node value) {
    const std::string written = value.text();
    std::vector<std::string> holders = {document.file(), value.location().file};
    for (const Note& step : value.trace()) holders.push_back(step.location.file);
    for (const std::string& name : holders) {
        const File* holder = store.find(name);
        if (const File* file = holder != nullptr ? find_extension(store.layers(), holder->folder, written) : nullptr)
            return file;
    }
    return find_extension(store.layers(), store.layers().find_folder("properties"), written);
}

}  // namespace

const File* find_extension(const Layers& layers, const Folder* folder, std::string_view written) {
    const std::optional<std::string> path = path_in_layers(written);
    return path ? layers.find_file(*path, folder) : nullptr;
}

const File* find_extension(const detail::Store& store, const Document& document, Node block) {
    return block.value(0) ? file_named_by(store, document, block.value(0)) : nullptr;
}

std::vector<const File*> find_extensions(const detail::Store& store, const Document& document, Node parent) {
    std::vector<const File*> files;
    for (const Node block : parent.blocks()) {
        if (!block.is("extension") || !block.value(0)) continue;
        if (const File* file = file_named_by(store, document, block.value(0))) files.push_back(file);
    }
    return files;
}

}  // namespace extkit
