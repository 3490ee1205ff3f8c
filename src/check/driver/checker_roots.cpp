#include <algorithm>
#include <iterator>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "base/disk.hpp"
#include "check/driver/checker.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {

bool Checker::checks_whole_mod() const {
    const detail::Store& store = run_->store();
    return std::ranges::any_of(paths_, [&](const std::string& path) {
        if (path.starts_with("res:")) return index_path(path.substr(4)).empty();
        return !store.tree().root.empty() && is_within(store.tree().root, absolute_path(path));
    });
}

/// Whether a file that nothing includes may still be only a part of something.
bool Checker::is_fragment(const File& file) const {
    if (is_fragment_file(file.path)) return !index_.is_extension(&file);
    const FileKind* kind = run_->schema().kind_of_file(file.path);
    return kind != nullptr && kind->is_unloaded;
}

Checker::RootRequest Checker::request_for(FileState& state, bool as_fragment) const {
    return {&state, {.is_fragment = as_fragment, .has_includer = !index_.includers(state.file).empty()}};
}

std::vector<const File*> Checker::touched_by_targets() {
    std::vector<const File*> files = given_files();
    const detail::Store& store = run_->store();
    if (store.layer_count() < 2 || !checks_whole_mod()) return files;

    // A whole mod also breaks files beneath it that do not include it: by deleting what they read, through a path that
    // they paste together, or by replacing a file that shares their names, such as a model.
    std::set<std::string_view> replaced;
    for (const File* file : files) {
        if (file->hides != nullptr) replaced.insert(file->path);
    }
    const auto is_affected = [&](const std::string& path) {
        const auto placeholder = path.find('%');
        if (placeholder == std::string::npos)
            return !run_->deletions().empty() &&
                   lower_layers(store.layer_count() - 1).layers().find_file(path) != nullptr;
        const std::string_view start = std::string_view(path).substr(0, placeholder);
        const auto first = replaced.lower_bound(start);
        return first != replaced.end() && first->starts_with(start);
    };
    const auto is_replaced = [&](const File* file) { return file != nullptr && replaced.contains(file->path); };
    for (const auto& [file, state] : states_) {
        const Links& links = index_.links(file);
        if (!state.is_target &&
            (std::ranges::any_of(links.missing, is_affected) || std::ranges::any_of(links.extensions, is_replaced)))
            files.push_back(file);
    }
    std::unordered_set<const Folder*> folders;
    for (const FileState* target : targets_) {
        if (target->file->hides == nullptr || !folders.insert(target->file->folder).second) continue;
        for (const auto& [name, file] : target->file->folder->files) {
            const FileKind* kind =
                file->layer < target->file->layer ? run_->schema().kind_of_file(file->path) : nullptr;
            if (kind != nullptr && std::ranges::any_of(companions_of(store.layers(), *file, *kind), is_replaced))
                files.push_back(file);
        }
    }
    return files;
}

/// One root, such as the entity script, can take as long as all the others. So the files that may be part of one are
/// scanned first, and the roots that reach them are read while the rest is scanned.
void Checker::scan_and_start_roots() {
    if (!chosen_.empty()) return scan_all();
    const auto later = std::stable_partition(unscanned_.begin(), unscanned_.end(),
                                             [&](const FileState* state) { return !is_checked_in_scan(*state); });
    std::vector<FileState*> first(unscanned_.begin(), later);
    unscanned_.erase(unscanned_.begin(), later);
    std::unordered_map<const Folder*, std::size_t> parts;
    for (const FileState* state : first) {
        if (state->is_target) ++parts[state->file->folder];
    }
    scan(std::move(first));
    if (unscanned_.empty()) return;

    // Among the targets, such a root usually lies beside many of its parts.
    constexpr std::size_t many_parts = 16;
    std::stable_partition(unscanned_.begin(), unscanned_.end(),
                          [&](const FileState* state) { return parts[state->file->folder] >= many_parts; });

    std::vector<RootRequest> early;
    std::vector<const File*> included;
    std::ranges::copy_if(given_files(), std::back_inserter(included),
                         [&](const File* file) { return !index_.includers(file).empty(); });
    for (const File* file : index_.reaching(std::move(included))) {
        const auto state = states_.find(file);
        if (state != states_.end() && state->second.scanned && !state->second.outcome &&
            index_.includers(file).empty() && !is_fragment_file(file->path))
            early.push_back(request_for(state->second, is_fragment(*file)));
    }
    scan(std::exchange(unscanned_, {}), due_among(std::move(early)));
}

bool Checker::check_same_roots() {
    std::vector<RootRequest> due;
    std::vector<std::shared_ptr<const RootOutcome>> before;
    for (const auto& [state, outcome] : chosen_) {
        if (state->outcome == outcome) continue;
        due.push_back({state, outcome->role});
        before.push_back(outcome);
    }
    update_outcomes(due);
    return !chosen_.empty() && std::ranges::equal(due, before, [](const RootRequest& root, const auto& old) {
        return root.state->outcome->symbols.reached == old->symbols.reached;
    });
}

std::vector<FileState*> Checker::choose_and_check_roots() {
    std::vector<RootRequest> roots;
    for (const File* file : index_.reaching(touched_by_targets())) {
        if (index_.includers(file).empty()) roots.push_back(request_for(state_of(file), is_fragment(*file)));
    }
    scan_all();
    update_outcomes(roots);

    // Includes whose paths are built from macro arguments are known only after expansion.
    std::unordered_set<const File*> reached;
    for (const RootRequest& root : roots) {
        for (const File* file : root.state->outcome->symbols.reached) {
            if (file != root.state->file) reached.insert(file);
        }
    }
    const std::vector<FileState*> before = std::exchange(roots_, {});
    for (const RootRequest& root : roots) {
        if (reached.insert(root.state->file).second) roots_.push_back(root.state);
    }

    std::vector<FileState*> read;
    for (const RootRequest& root : std::exchange(roots, {})) read.push_back(root.state);

    // What is left is included only in cycles, or by text that never runs.
    for (FileState* state : targets_) {
        if (!reached.contains(state->file)) roots.push_back(request_for(*state, true));
    }
    update_outcomes(roots);
    for (const RootRequest& root : roots) read.push_back(root.state);
    for (FileState* state : outermost(roots)) roots_.push_back(state);
    if (roots_.size() == before.size() && std::ranges::all_of(roots_, &FileState::is_root)) {
        roots_ = before;
        return read;
    }
    forget_names();
    for (FileState* state : before) state->is_root = state->is_unloaded = false;
    for (FileState* state : roots_) state->is_root = true;
    std::ranges::sort(roots_, precedes_by_path);
    return read;
}

/// Returns the roots that no other root includes, and as many roots in include cycles as are needed to reach all files.
std::vector<FileState*> Checker::outermost(const std::vector<RootRequest>& roots) {
    std::unordered_set<const File*> included;
    for (const RootRequest& root : roots)
        included.insert(root.state->outcome->symbols.reached.begin(), root.state->outcome->symbols.reached.end());
    std::vector<FileState*> kept;
    std::unordered_set<const File*> covered;
    for (const bool in_cycle : {false, true}) {
        for (const auto& [state, role] : roots) {
            if (included.contains(state->file) != in_cycle || covered.contains(state->file)) continue;
            kept.push_back(state);
            covered.insert(state->outcome->symbols.reached.begin(), state->outcome->symbols.reached.end());
        }
    }
    return kept;
}

std::vector<const File*> Checker::given_files() const {
    std::vector<const File*> files;
    files.reserve(targets_.size());
    for (const FileState* state : targets_) files.push_back(state->file);
    return files;
}

std::vector<const File*> Checker::roots_of(const File* file) const {
    std::vector<const File*> roots;
    for (const FileState* root : roots_) {
        if (root->outcome && (root->file == file || root->outcome->reaches(file))) roots.push_back(root->file);
    }
    return roots;
}

}  // namespace extkit
