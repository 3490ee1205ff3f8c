#include "check/driver/safe_fixes.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "diagnostics/apply_edits.hpp"
#include "expand/tree.hpp"
#include "workspace/store.hpp"

namespace extkit {
namespace {

/// One finding hides the next on its line, so a row of decimal commas needs one round for each comma.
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

struct FixedFile {
    std::string path;
    std::string before;  ///< The bytes that the fixes were worked out from.
    std::string after;
    std::size_t fixes = 0;
};

/// The files that have safe fixes, by the names that findings give them.
class Fixer {
public:
    Fixer(Workspace& workspace, Checker& checker)
        : workspace_(workspace), store_(detail::Access::store(workspace)), checker_(checker) {}

    /// A finding's offsets refer to the bytes that the checker read, and the file may have been saved since. So each
    /// file is read again and its text is pinned in the workspace. Returns true if any was pinned, and must be checked
    /// again.
    bool pin_texts(const CheckResult& result) {
        bool pinned = false;
        for (const Finding& finding : result.findings) {
            const std::string& path = finding.location.file;
            const File* file = finding.fix && finding.fix->safe && !files_.contains(path) ? store_.find(path) : nullptr;
            if (file == nullptr || file->layer + 1 != store_.layer_count() || file->disk_path().empty()) continue;
            const auto parsed = store_.open_once(*file).parsed;
            if (!parsed) continue;
            FixedFile& entry = files_[path] = {.path = path, .before = std::string(parsed->source.bytes())};
            set_text(entry, entry.before);
            pinned = true;
        }
        return pinned;
    }

    /// True if a text has changed.
    bool apply(const CheckResult& result) {
        std::map<FixedFile*, std::map<std::uint32_t, Edit>> edits_by_file;
        for (const Finding& finding : result.findings) {
            const auto file = files_.find(finding.location.file);
            if (!finding.fix || !finding.fix->safe || file == files_.end()) continue;
            if (add_edits(edits_by_file[&file->second], *finding.fix)) ++file->second.fixes;
        }
        for (const auto& [file, by_offset] : edits_by_file) {
            std::vector<Edit> edits;
            for (const auto& [offset, edit] : by_offset) edits.push_back(edit);
            if (auto after = apply_edits(file->after, edits)) set_text(*file, std::move(*after));
        }
        return !edits_by_file.empty();
    }

    detail::FixPlanData finish(CheckResult result) {
        detail::FixPlanData plan{.result = std::move(result)};
        for (auto& [path, file] : files_) {
            restore(file);
            if (file.before == file.after) continue;
            plan.files.push_back({path, path, std::move(file.before), std::move(file.after)});
            plan.fix_counts.emplace(path, file.fixes);
        }
        return plan;
    }

private:
    /// Goes back to the file on disk, or to the unsaved text that stood in for it.
    void restore(const FixedFile& fixed) {
        workspace_.reload(fixed.path);
        const File* file = store_.find(fixed.path);
        const auto on_disk = file != nullptr ? store_.open_once(*file).parsed : nullptr;
        if (!on_disk || on_disk->source.bytes() != fixed.before) workspace_.set_text(fixed.path, fixed.before);
        checker_.invalidate(fixed.path);
    }

    void set_text(FixedFile& file, std::string text) {
        file.after = std::move(text);
        workspace_.set_text(file.path, file.after);
        checker_.invalidate(file.path);
    }

    Workspace& workspace_;
    const detail::Store& store_;
    Checker& checker_;
    std::map<std::string, FixedFile> files_;
};

}  // namespace

detail::FixPlanData plan_safe_fixes(Workspace& workspace, Checker& checker) {
    CheckResult result = checker.run();
    Fixer fixer(workspace, checker);
    for (int round = 0; round < most_rounds; ++round) {
        while (fixer.pin_texts(result)) result = checker.run();
        if (!fixer.apply(result)) break;
        result = checker.run();
    }
    return fixer.finish(std::move(result));
}

std::span<const ChangedFile> FixPlan::files() const {
    return data_->files;
}

std::size_t FixPlan::fix_count(std::string_view target) const {
    const auto found = data_->fix_counts.find(target);
    return found != data_->fix_counts.end() ? found->second : 0;
}

const CheckResult& FixPlan::result() const {
    return data_->result;
}

}  // namespace extkit
