#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "c_api/boundary.hpp"
#include "c_api/reading.hpp"
#include "extkit/document/folders.hpp"

namespace extkit::c_api {
namespace {

CheckSession& index_of(extkit_workspace& workspace) {
    if (workspace.index) return *workspace.index;
    // The files of a mod are found through its layers. Elsewhere only those at the path are known.
    std::vector<std::string> paths;
    const std::string& path = workspace.path;
    if (path.empty()) {
        paths.emplace_back("res:/");
    } else if (!path.starts_with("res:") && find_mod_folder(path).empty()) {
        paths.push_back(path);
    }
    return workspace.index.emplace(workspace.value, std::move(paths), CheckOptions{.threads = workspace.threads});
}

bool is_name_kind(CheckSession& index, std::string_view kind) {
    const std::vector<std::string> known = index.name_kinds();
    if (std::ranges::count(known, lower(kind)) > 0) return true;
    const std::vector<std::string_view> kinds(known.begin(), known.end());
    const std::string_view meant = closest(kind, kinds);
    return fail("there is no kind of name " + code(kind) +
                (meant.empty() ? "; the kinds are " + listed(kinds, "and") : "; did you mean " + code(meant) + "?"));
}

/// The caller's texts may lie in the last answer, so that is dropped only once the new one is known.
std::int32_t give_answer(extkit_workspace& workspace, const std::vector<std::string>& texts, const char** given,
                         std::uint32_t capacity) {
    workspace.answer.clear();
    const auto keep = [&](const std::string& text) { return workspace.answer.text(text); };
    return static_cast<std::int32_t>(give_list(texts, given, capacity, keep));
}

const extkit_symbol* keep_symbol(Keeper& keeper, const NamePlaces& name) {
    const auto keep_use = [&](const NameUse& use) {
        const Location& at = use.location;
        return keeper.keep(extkit_place{keeper.text(at.file), at.line, at.column, at.length, use.exact});
    };
    return keeper.keep(extkit_symbol{
        .kind = keeper.text(name.kind),
        .name = keeper.text(name.name),
        .declarations = keeper.array(name.declarations, [&](const Location& at) { return keep_use({at}); }),
        .uses = keeper.array(name.uses, keep_use),
        .declaration_count = count_of(name.declarations),
        .use_count = count_of(name.uses)});
}

}  // namespace
}  // namespace extkit::c_api

using namespace extkit::c_api;

int32_t extkit_workspace_files(extkit_workspace* workspace, const char* path, const char** files, uint32_t capacity) {
    const auto list = [&] { return give_answer(*workspace, workspace->value.files(text_of(path)), files, capacity); };
    return guarded(workspace, list, -1);
}

int32_t extkit_workspace_name_kinds(extkit_workspace* workspace, const char** kinds, uint32_t capacity) {
    const auto list = [&] { return give_answer(*workspace, index_of(*workspace).name_kinds(), kinds, capacity); };
    return guarded(workspace, list, -1);
}

int32_t extkit_workspace_declared_names(extkit_workspace* workspace, const char* kind, const char** names,
                                        uint32_t capacity) {
    const auto list = [&] {
        extkit::CheckSession& index = index_of(*workspace);
        if (!is_name_kind(index, text_of(kind))) return -1;
        return give_answer(*workspace, index.declared_names(text_of(kind)), names, capacity);
    };
    return guarded(workspace, list, -1);
}

int32_t extkit_workspace_find_name(extkit_workspace* workspace, const char* name, const char* kind,
                                   const extkit_symbol** symbols, uint32_t capacity) {
    const auto find = [&] {
        extkit::CheckSession& index = index_of(*workspace);
        if (!text_of(kind).empty() && !is_name_kind(index, kind)) return -1;
        const std::vector<extkit::NamePlaces> found = index.find_name(text_of(name), text_of(kind));
        workspace->answer.clear();
        const auto keep = [&](const extkit::NamePlaces& places) { return keep_symbol(workspace->answer, places); };
        return static_cast<int32_t>(give_list(found, symbols, capacity, keep));
    };
    return guarded(workspace, find, -1);
}
