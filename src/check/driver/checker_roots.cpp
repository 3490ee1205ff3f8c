#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_set>

#include "base/disk.hpp"
#include "base/parallel.hpp"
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

/// A large root beneath the mod is first read for its names, and then again to see what is wrong with it without the
/// mod. Running its rules the first time saves the second.
bool Checker::may_be_blamed_later(const File& file) const {
    constexpr std::size_t many_symbols = 10'000;
    const detail::Store& whole = top_->run_->store();
    if (run_->store().layer_count() + 1 != whole.layer_count()) return false;
    const auto above = top_->states_.find(whole.layers().find_file(file.path));
    if (above == top_->states_.end() || !above->second.is_root) return false;
    const std::optional<RootOutcome>& outcome = above->second.outcome;
    return outcome && outcome->symbols.all().size() > many_symbols;
}

/// Most roots that are read for their names are models, which include nothing and read alike in every stack of layers.
const RootOutcome* Checker::same_outcome_above(const File& file, RootRole role) const {
    if (top_ == this || !role.is_for_names || &run_->schema() != &top_->run_->schema() || is_item_file(file.path))
        return nullptr;
    const auto above = top_->states_.find(top_->run_->layers().find_file(file.path));
    if (above == top_->states_.end() || above->first->layer != file.layer) return nullptr;
    const std::optional<RootOutcome>& outcome = above->second.outcome;
    const bool is_same = outcome && outcome->role == role && outcome->is_readable && outcome->symbols.reached.empty() &&
                         !outcome->symbols.is_incomplete && !top_->run_->store().is_staged(*above->first);
    return is_same ? &*outcome : nullptr;
}

void Checker::choose_and_check_roots() {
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
    for (FileState* state : std::exchange(roots_, {})) state->is_root = false;
    for (const RootRequest& root : roots) {
        if (reached.insert(root.state->file).second) roots_.push_back(root.state);
    }

    // What is left is included only in cycles, or by text that never runs.
    roots.clear();
    for (FileState* state : targets_) {
        if (!reached.contains(state->file)) roots.push_back(request_for(*state, true));
    }
    update_outcomes(roots);
    for (FileState* state : outermost(roots)) roots_.push_back(state);
    for (FileState* state : roots_) state->is_root = true;
    std::ranges::sort(roots_, precedes_by_path);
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

void Checker::update_outcomes(std::vector<RootRequest> roots) {
    std::erase_if(
        roots, [](const RootRequest& root) { return root.state->outcome && root.state->outcome->role == root.role; });
    // The roots that include most go first, so that no thread is left alone with one of them at the end.
    std::ranges::stable_sort(roots, std::greater<>(),
                             [&](const RootRequest& root) { return index_.links(root.state->file).includes.size(); });
    const auto check = [&](const RootRequest& root) {
        const File& file = *root.state->file;
        const RootOutcome* above = same_outcome_above(file, root.role);
        root.state->outcome = above != nullptr ? RootOutcome{.role = root.role, .symbols = above->symbols}
                                               : check_root(*run_, file, nullptr, root.role);
        if (above != nullptr) root.state->outcome->symbols.file = &file;
    };
    for_each_parallel(roots.size(), options_.threads, [&](std::size_t i) { check(roots[i]); });
    // A root that ran out of memory beside others may fit when it is alone.
    for (const RootRequest& root : roots) {
        if (!root.state->outcome) check(root);
        if (!root.state->outcome) root.state->outcome = out_of_memory(*root.state->file, root.role);
    }
}

std::vector<const RootSymbols*> Checker::symbols_of(std::span<const File* const> files) {
    std::vector<FileState*> states;
    std::vector<RootRequest> due;
    std::unordered_set<const File*> asked;
    for (const File* file : files) {
        // A file that was passed over as one that includes nothing need not be scanned for this.
        FileState& state = states_.try_emplace(file, FileState{.file = file, .scanned = true}).first->second;
        states.push_back(&state);
        if (state.is_root && state.outcome) continue;
        RootRequest request = request_for(state, is_fragment(*file));
        request.role.is_for_names = !may_be_blamed_later(*file);
        const bool is_known = state.outcome && state.outcome->role.is_fragment == request.role.is_fragment;
        if (!is_known && asked.insert(file).second) due.push_back(request);
    }
    if (!due.empty()) update_outcomes(std::move(due));

    std::vector<const RootSymbols*> symbols;
    symbols.reserve(states.size());
    for (const FileState* state : states)
        symbols.push_back(state->outcome->is_readable ? &state->outcome->symbols : nullptr);
    return symbols;
}

std::vector<const RootSymbols*> Checker::declarations_of(std::span<const File* const> files) {
    std::vector<std::pair<const File*, std::optional<RootOutcome>*>> due;
    for (const File* file : files) {
        if (const auto [entry, is_new] = declarations_.try_emplace(file); is_new)
            due.emplace_back(file, &entry->second);
    }
    const auto read = [&](std::size_t i) {
        const auto [file, outcome] = due[i];
        if (*outcome) return;
        *outcome = check_root(*run_, *file, nullptr,
                              {.is_fragment = is_fragment(*file), .is_for_names = true, .is_for_declarations = true});
    };
    for_each_parallel(due.size(), options_.threads, read);
    // A root that ran out of memory beside others may fit when it is alone.
    for (std::size_t i = 0; i < due.size(); ++i) read(i);
    std::vector<const RootSymbols*> symbols;
    symbols.reserve(files.size());
    for (const File* file : files) {
        const std::optional<RootOutcome>& outcome = declarations_.at(file);
        symbols.push_back(outcome && outcome->is_readable ? &outcome->symbols : nullptr);
    }
    return symbols;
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
