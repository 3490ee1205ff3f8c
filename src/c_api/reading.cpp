#include "c_api/reading.hpp"

#include <map>
#include <utility>

#include "base/text.hpp"
#include "c_api/findings.hpp"
#include "extkit/check/check.hpp"

namespace extkit::c_api {
namespace {

std::vector<std::string> take_texts(const char* const* texts, std::uint32_t count) {
    std::vector<std::string> taken;
    for (std::uint32_t i = 0; texts != nullptr && i < count; ++i) taken.emplace_back(text_of(texts[i]));
    return taken;
}

std::optional<ReadOptions> take_read_options(const extkit_read_options* given) {
    const auto options = given == nullptr ? extkit_read_options{} : take_struct(given, "options");
    if (!options || !is_enum(options->game, EXTKIT_GAME_GOH, "game")) return std::nullopt;
    ReadOptions read;
    read.bases = take_texts(options->bases, options->base_count);
    read.root = text_of(options->root);
    read.standalone = options->standalone != 0;
    read.flags = take_texts(options->flags, options->flag_count);
    if (options->game != EXTKIT_GAME_DETECT) read.game = options->game == EXTKIT_GAME_AS2 ? Game::as2 : Game::goh;
    return read;
}

unsigned threads_of(const extkit_read_options* options) {
    return options == nullptr ? 0 : options->threads;
}

std::optional<extkit_workspace> open_workspace(const char* path, const extkit_read_options* options) {
    auto read = take_read_options(options);
    if (!read) return std::nullopt;
    return extkit_workspace{Workspace(text_of(path), std::move(*read)), threads_of(options),
                            std::string(text_of(path))};
}

/// A path that does not lead down from the top could never be read.
bool is_plain_path(std::string_view path) {
    const std::string framed = '/' + std::string(path) + '/';
    for (const char* part : {"//", "/./", "/../", "\\", ":"}) {
        if (framed.find(part) != std::string::npos) return fail(code(path) + " is not a path such as `set/a.set`");
    }
    return true;
}

}  // namespace
}  // namespace extkit::c_api

using namespace extkit::c_api;

extkit_workspace* extkit_workspace_open(const char* path, const extkit_read_options* options) {
    return guarded([&] {
        auto workspace = open_workspace(path, options);
        return workspace ? new extkit_workspace(std::move(*workspace)) : nullptr;
    });
}

extkit_workspace* extkit_workspace_from_memory(const char* const* paths, const char* const* bytes,
                                               const uint32_t* lengths, uint32_t count,
                                               const extkit_read_options* options) {
    return guarded([&]() -> extkit_workspace* {
        if (count > 0 && (paths == nullptr || bytes == nullptr || lengths == nullptr)) {
            return fail("the paths, the bytes or the lengths are null");
        }
        auto read = take_read_options(options);
        if (!read) return nullptr;
        std::map<std::string, std::string> files;
        for (uint32_t i = 0; i < count; ++i) {
            if (!is_plain_path(text_of(paths[i]))) return nullptr;
            files[paths[i]] = take_bytes(bytes[i], lengths[i]);
        }
        const std::vector layers{extkit::memory_files(std::move(files))};
        return new extkit_workspace{extkit::Workspace(layers, std::move(*read)), threads_of(options)};
    });
}

extkit_document* extkit_workspace_read(const extkit_workspace* workspace, const char* path) {
    return guarded(workspace, [&] { return new extkit_document{workspace->value.read(text_of(path))}; });
}

extkit_findings* extkit_workspace_check(const extkit_workspace* workspace, const char* path) {
    return guarded(workspace, [&] {
        return new_findings(check(workspace->value, {std::string(text_of(path))}, {.threads = workspace->threads}));
    });
}

extkit_findings* extkit_workspace_findings(const extkit_workspace* workspace) {
    return guarded(workspace, [&] { return new_findings(workspace->value.findings()); });
}

int32_t extkit_workspace_reload(extkit_workspace* workspace, const char* path) {
    return guarded(workspace, [&] {
        workspace->index.reset();
        workspace->value.reload(text_of(path));
        return true;
    });
}

int32_t extkit_workspace_set_text(extkit_workspace* workspace, const char* path, const char* bytes, uint32_t length) {
    return guarded(workspace, [&] {
        workspace->index.reset();
        workspace->value.set_text(text_of(path), take_bytes(bytes, length));
        return true;
    });
}

void extkit_workspace_free(extkit_workspace* workspace) {
    delete workspace;
}

extkit_document* extkit_read_file(const char* path, const extkit_read_options* options) {
    return guarded([&] {
        const auto workspace = open_workspace(path, options);
        return workspace ? extkit_workspace_read(&*workspace, path) : nullptr;
    });
}

extkit_document* extkit_read_text(const char* bytes, uint32_t length) {
    return guarded([&] { return new extkit_document{extkit::read_text(take_bytes(bytes, length))}; });
}

extkit_findings* extkit_document_findings(const extkit_document* document) {
    return guarded(document, [&] { return new_findings(document->value.findings()); });
}

void extkit_document_free(extkit_document* document) {
    delete document;
}
