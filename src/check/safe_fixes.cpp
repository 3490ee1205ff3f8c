#include "check/safe_fixes.hpp"

#include <algorithm>
#include <map>

#include "document/store.hpp"
#include "document/tree.hpp"
#include "source/replace_file.hpp"

namespace extkit {
namespace {

/// One finding hides the next on its line, so a row of decimal commas takes a round for each.
constexpr int most_rounds = 16;

/// Adds the edits of a fix unless one touches an edit that is there; the next round then finds it again.
bool add_edits(std::map<std::uint32_t, Edit>& edits, const Fix& fix) {
    const auto collides = [&](const Edit& edit) {
        const auto after = edits.upper_bound(edit.offset + edit.length);
        return after != edits.begin() && std::prev(after)->first + std::prev(after)->second.length >= edit.offset;
    };
    if (std::ranges::any_of(fix.edits, collides)) return false;
    for (const Edit& edit : fix.edits) edits.emplace(edit.offset, edit);
    return true;
}

}  // namespace

std::vector<MendedFile> apply_safe_fixes(Workspace& workspace, Checker& checker, CheckResult& result) {
    const detail::Store& store = detail::Access::store(workspace);
    std::map<std::string, MendedFile> mended;
    for (int round = 0; round < most_rounds; ++round) {
        std::map<std::string, std::map<std::uint32_t, Edit>> edits_by_file;
        for (const Finding& finding : result.findings) {
            const File* file = finding.fix && finding.fix->safe ? store.find(finding.location.file) : nullptr;
            if (file == nullptr || file->layer + 1 != store.layer_count() || file->disk_path().empty()) continue;
            if (add_edits(edits_by_file[finding.location.file], *finding.fix)) ++mended[finding.location.file].fixes;
        }
        if (edits_by_file.empty()) break;
        for (const auto& [path, by_offset] : edits_by_file) {
            const auto parsed = store.open_once(*store.find(path)).parsed;
            std::vector<Edit> edits;
            for (const auto& [offset, edit] : by_offset) edits.push_back(edit);
            const auto after = parsed ? apply_edits(parsed->source.bytes(), edits) : std::nullopt;
            if (!after) continue;
            MendedFile& file = mended[path];
            if (file.path.empty()) file = {path, std::string(parsed->source.bytes()), {}, file.fixes};
            file.after = *after;
            workspace.set_text(path, *after);
            checker.invalidate(path);
        }
        result = checker.run();
    }
    std::vector<MendedFile> files;
    for (auto& [path, file] : mended) {
        if (file.before != file.after) files.push_back(std::move(file));
    }
    return files;
}

}  // namespace extkit
