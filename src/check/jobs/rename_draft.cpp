#include "check/jobs/rename_draft.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "check/jobs/references.hpp"
#include "diagnostics/rules/editing.hpp"

namespace extkit {
namespace {

/// Where a file will lie on disk. The folders that stay keep their spelling.
std::string moved_disk_path(const File& file, const std::string& path) {
    const std::vector<std::string_view> from = split(file.path, "/");
    const std::vector<std::string_view> to = split(path, "/");
    const auto differs = std::mismatch(from.begin(), from.end() - 1, to.begin(), to.end() - 1, same_name);
    // The path as it was typed may be too short to climb.
    std::string target = differs.first + 1 == from.end() ? detail::Store::path_of(file) : file.disk_path();
    for (auto left = from.end() - differs.first; left > 0; --left) target = parent_of(target);
    for (auto name = differs.second; name != to.end(); ++name) target = join_path(target, *name);
    return target;
}

}  // namespace

Finding& RenameDraft::refuse(Location location, std::string message, std::string help) {
    Finding& finding =
        obstacles.emplace_back(make_finding(editing_rule("refused-rename"), std::move(location), std::move(message)));
    if (!help.empty()) finding.help = std::move(help);
    return finding;
}

RenamePlan finish_rename(const detail::Store& store, RenameDraft& draft) {
    RenamePlan plan;
    std::set<std::pair<std::string, std::string>> listed_names;
    for (RenamedName& name : draft.names) {
        const bool is_path = name.kind == file_kind && !plan.names.empty();
        if (!is_path && listed_names.emplace(name.kind, name.before).second) plan.names.push_back(std::move(name));
    }
    for (auto& [file, edits] : draft.edited) {
        if (!draft.moved.contains(file))
            plan.changed.push_back({file->display_name(), detail::Store::path_of(*file),
                                    std::string(edits.source->bytes()), std::move(edits.after)});
    }
    for (const auto& [file, path] : draft.moved) {
        const auto edits = draft.edited.find(file);
        FileSystem::Contents contents = edits == draft.edited.end()
                                            ? store.read(*file)
                                            : FileSystem::Contents{std::string(edits->second.source->bytes())};
        if (!contents.error.empty())
            draft.refuse({.file = file->display_name()}, "cannot read the file: " + contents.error);
        std::string after = edits == draft.edited.end() ? contents.bytes : std::move(edits->second.after);
        plan.moved.push_back(
            {detail::Store::path_of(*file), moved_disk_path(*file, path), std::move(contents.bytes), std::move(after)});
    }
    std::ranges::sort(plan.changed, {}, &ChangedFile::source);
    std::ranges::sort(plan.moved, {}, &ChangedFile::source);
    return plan;
}

void add_change(Transaction& transaction, const RenamePlan& plan) {
    for (const ChangedFile& file : plan.changed) transaction.replace(file.target, file.before, file.after);
    for (const ChangedFile& file : plan.moved) {
        transaction.create(file.target, file.after);
        transaction.remove(file.source, file.before);
    }
}

}  // namespace extkit
