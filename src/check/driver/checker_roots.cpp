#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>
#include <unordered_map>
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
    const std::shared_ptr<const RootOutcome>& outcome = above->second.outcome;
    return outcome && outcome->symbols.all().size() > many_symbols;
}

/// Most roots that are read for their names are models, which include nothing and read alike in every stack of layers.
std::shared_ptr<const RootOutcome> Checker::same_outcome_above(const File& file, RootRole role) const {
    if (top_ == this || !role.is_for_names || &run_->schema() != &top_->run_->schema() || is_item_file(file.path))
        return nullptr;
    const auto above =
        top_->states_.find(shares_with_top(*file.folder) ? &file : top_->run_->layers().find_file(file.path));
    if (above == top_->states_.end() || above->first->layer != file.layer) return nullptr;
    const std::shared_ptr<const RootOutcome>& outcome = above->second.outcome;
    const bool is_same = outcome && outcome->role == role && outcome->is_readable && outcome->symbols.reached.empty() &&
                         !outcome->symbols.is_incomplete && !top_->run_->store().is_staged(*above->first);
    if (!is_same) return nullptr;
    if (above->first == &file) return outcome;
    auto copy = std::make_shared<RootOutcome>(RootOutcome{.role = role, .symbols = outcome->symbols});
    copy->symbols.file = &file;
    return copy;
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

std::vector<Checker::RootRequest> Checker::due_among(std::vector<RootRequest> roots) const {
    std::erase_if(
        roots, [](const RootRequest& root) { return root.state->outcome && root.state->outcome->role == root.role; });
    // The roots that include most go first, so that no thread is left alone with one of them at the end.
    const auto size_of = [&](const RootRequest& root) { return index_.links(root.state->file).includes.size(); };
    const auto small =
        std::stable_partition(roots.begin(), roots.end(), [&](const RootRequest& root) { return size_of(root) > 1; });
    std::ranges::stable_sort(roots.begin(), small, std::greater<>(), size_of);
    return roots;
}

void Checker::update_outcome(const RootRequest& root) {
    const File& file = *root.state->file;
    root.state->outcome = same_outcome_above(file, root.role);
    if (!root.state->outcome) root.state->outcome = check_root(*run_, file, nullptr, root.role);
}

void Checker::update_outcomes(std::vector<RootRequest> roots) {
    roots = due_among(std::move(roots));
    for (const RootRequest& root : roots) {
        if (root.state->outcome && root.state->read_in_epoch == names_epoch_) forget_names();
    }
    for_each_parallel(roots.size(), options_.threads, [&](std::size_t i) { update_outcome(roots[i]); });
    // A root that ran out of memory beside others may fit when it is alone.
    for (const RootRequest& root : roots) {
        if (!root.state->outcome) update_outcome(root);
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
        if (state.outcome && (state.is_root || state.read_in_epoch == names_epoch_)) continue;
        RootRequest request = request_for(state, is_fragment(*file));
        request.role.is_for_names = !may_be_blamed_later(*file);
        const bool is_known = state.outcome && state.outcome->role.is_fragment == request.role.is_fragment;
        if (!is_known && asked.insert(file).second) due.push_back(request);
    }
    if (!due.empty()) update_outcomes(std::move(due));

    std::vector<const RootSymbols*> symbols;
    symbols.reserve(states.size());
    for (FileState* state : states) {
        state->read_in_epoch = names_epoch_;
        symbols.push_back(state->outcome->is_readable ? &state->outcome->symbols : nullptr);
    }
    return symbols;
}

std::vector<const RootSymbols*> Checker::declarations_of(std::span<const File* const> files, const NameKind& kind) {
    // One kind is found quickly. If another is sought in the same files, more may follow, so all are taken then.
    const bool takes_all = std::ranges::any_of(declarations_, [&](const auto& entry) {
        return entry.first != &kind &&
               std::ranges::any_of(files, [&](const File* file) { return entry.second.outcomes.contains(file); });
    });
    const auto [entry, is_new] = declarations_.try_emplace(takes_all ? nullptr : &kind);
    DeclarationReadings& readings = entry->second;
    if (is_new && !takes_all) readings.sought.emplace(run_->schema(), kind);
    const DeclaringShapes* sought = readings.sought ? &*readings.sought : nullptr;

    for (const File* file : files) readings.outcomes.try_emplace(file);
    const auto read = [&](std::size_t i) {
        std::shared_ptr<const RootOutcome>& outcome = readings.outcomes.at(files[i]);
        if (!outcome)
            outcome = check_root(*run_, *files[i], nullptr,
                                 {.is_fragment = is_fragment(*files[i]),
                                  .is_for_names = true,
                                  .is_for_declarations = true,
                                  .sought = sought});
        return outcome && outcome->is_readable ? &outcome->symbols : nullptr;
    };
    for_each_parallel(files.size(), options_.threads, read);
    // A root that ran out of memory beside others may fit when it is alone.
    std::vector<const RootSymbols*> symbols;
    symbols.reserve(files.size());
    for (std::size_t i = 0; i < files.size(); ++i) symbols.push_back(read(i));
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
