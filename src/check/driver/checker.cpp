#include "check/driver/checker.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <new>
#include <tuple>
#include <utility>

#include "base/disk.hpp"
#include "base/parallel.hpp"
#include "check/driver/blame.hpp"
#include "check/rules/file_rules.hpp"
#include "check/rules/known_keys.hpp"
#include "check/rules/names.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/macros.hpp"
#include "expand/advice.hpp"
#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

using detail::Access;

constexpr std::array<std::string_view, 3> name_lists = {PatherNames::file, VisionNames::file, ObstacleNames::file};

/// Materials, textures and texts are most of a game's files, and include nothing.
bool may_include(const File& file) {
    const std::string_view extension = extension_of(file.path);
    return extension != "mtl" && extension != "tex" && extension != "ebm" && extension != "lng" &&
           is_extender_file(file.path);
}

/// Lists every folder, a level at a time, so that the threads wait for the disk together.
void list_folders(const Layers& layers, unsigned threads) {
    for (std::vector<const Folder*> level = {&layers.root()}; !level.empty();) {
        for_each_parallel(level.size(), threads, [&](std::size_t i) { layers.open(*level[i]); });
        for (const Folder* folder : std::exchange(level, {})) {
            for (const auto& [name, inner] : folder->folders) level.push_back(inner.get());
        }
    }
}

/// Nothing if the memory ran out.
std::optional<RootOutcome> try_check_root(CheckRun& run, const File& file,
                                          const std::shared_ptr<const ParsedFile>& parsed, RootRole role) {
    try {
        return check_root(run, file, parsed, role);
    } catch (const std::bad_alloc&) {
        return std::nullopt;
    }
}

RootOutcome out_of_memory(const File& file, RootRole role) {
    Diagnostic diagnostic(macro_rule("limit-exceeded"), FileRange::whole_file(file.display_name()),
                          "there is not enough memory to expand this file");
    return {.role = role, .occurrences = {{std::make_shared<const Diagnostic>(std::move(diagnostic))}}};
}

}  // namespace

Checker::Checker(Workspace workspace, std::vector<std::string> paths, CheckOptions options)
    : workspace_(std::move(workspace)), paths_(std::move(paths)), options_(std::move(options)) {}

void Checker::set_paths(std::vector<std::string> paths) {
    paths_ = std::move(paths);
    targets_are_current_ = false;
}

void Checker::invalidate(std::string_view path) {
    const detail::Store& store = Access::store(workspace_);
    const File* file = store.find(path);
    if (store.generation() != generation_ || file == nullptr) return;
    if (file->layer + 1 < store.layer_count()) {
        generation_ = 0;
        return;
    }
    const bool is_shared = run_->has_read(file);
    if (is_shared) run_ = std::make_unique<CheckRun>(workspace_, options_);
    for (auto& [root, state] : states_) {
        if (state.outcome && (is_shared || root == file || std::ranges::binary_search(state.outcome->reached, file)))
            state.outcome.reset();
    }
    FileState& state = state_of(file);
    if (std::exchange(state.scanned, false)) unscanned_.push_back(&state);
}

void Checker::update_index() {
    if (Access::store(workspace_).generation() != generation_) start_over();
    if (!std::exchange(targets_are_current_, true)) select_targets();
    scan_all();
}

const std::vector<FileState*>& Checker::check_roots() {
    update_index();
    choose_and_check_roots();
    run_->diagnostic_pool().sweep();
    return roots_;
}

CheckResult Checker::run() {
    check_roots();
    CheckResult result = {targets_.size(), collect_findings(), run_->skipped()};
    for (const FileState* root : roots_) {
        for (const Skipped& skipped : root->outcome->skipped) {
            if (std::ranges::count(result.skipped, skipped.check, &Skipped::check) == 0)
                result.skipped.push_back(skipped);
        }
    }
    hidden_.add_skipped(result.skipped);
    return result;
}

void Checker::start_over() {
    const detail::Store& store = Access::store(workspace_);
    generation_ = store.generation();
    run_ = std::make_unique<CheckRun>(workspace_, options_);
    targets_are_current_ = false;
    for (auto* list : {&targets_, &unscanned_, &with_ignores_, &roots_}) list->clear();
    states_.clear();
    index_ = {};
    lower_layers_.reset();

    // Outside a game tree the root may be any folder, so includers are sought only among the paths given.
    const bool seeks_in_root = seeks_everywhere_ || store.is_game_tree();
    if (!seeks_in_root && store.layer_count() < 2) return;
    list_folders(store.layers(), options_.threads);
    const std::vector<const File*> files = store.layers().files_below(store.layers().root());
    states_.reserve(files.size());
    for (const File* file : files) {
        const bool is_reachable = seeks_in_root || file->layer + 1 < store.layer_count();
        if (is_reachable && may_include(*file) && !run_->is_excluded(*file)) state_of(file);
    }
}

FileState& Checker::state_of(const File* file) {
    const auto [entry, is_new] = states_.try_emplace(file, FileState{.file = file});
    if (is_new) unscanned_.push_back(&entry->second);
    return entry->second;
}

void Checker::select_targets() {
    for (FileState* state : std::exchange(targets_, {})) state->is_target = false;
    path_findings_.clear();
    hidden_ = {};
    for (const std::string& path : paths_) {
        const std::vector<const File*> files = run_->store().files(path);
        const bool exists = path.starts_with("res:") ? run_->layers().find_folder(index_path(path.substr(4))) != nullptr
                                                     : is_folder(path) || is_file(path);
        if (files.empty() && !exists) path_findings_.push_back(workspace_.read(path).findings().front());
        if (const std::string info = is_folder(path) && !is_home(path) ? find_entry(path, "mod.info") : "";
            !info.empty()) {
            path_findings_.push_back(
                make_finding(entity_rule("no-resource-folder"), {.file = info},
                             "this mod has no `resource` folder, so the game loads none of its files"));
        }
        if (is_folder(path) && is_home(path)) hidden_.look_in_home(path);
        const File* const named = run_->store().find(path);
        for (const File* file : files) {
            if (run_->is_excluded(*file)) continue;
            if (file != named) hidden_.look_behind(*file);
            FileState& state = state_of(file);
            if (std::exchange(state.is_target, true)) continue;
            targets_.push_back(&state);
            if (!state.scanned_as_target && std::exchange(state.scanned, false)) unscanned_.push_back(&state);
        }
    }
}

void Checker::scan_all() {
    const std::vector<FileState*> states = std::exchange(unscanned_, {});
    std::mutex progress_mutex;
    std::size_t done = 0;
    for_each_parallel(states.size(), options_.threads, [&](std::size_t i) {
        scan(*states[i]);
        if (!options_.progress) return;
        const std::lock_guard lock(progress_mutex);
        options_.progress(++done, states.size());
    });
    for (FileState* state : states) {
        index_.set(state->file, std::move(state->links));
        if (!state->ignores.empty() && std::ranges::count(with_ignores_, state) == 0) with_ignores_.push_back(state);
    }
}

void Checker::scan(FileState& state) {
    const detail::Store& store = run_->store();
    const File& file = *state.file;
    const bool is_fragment = is_fragment_file(file.path);
    // Most fragments of the layers beneath are never included by what is being checked, so they are not kept.
    const detail::OpenedFile opened = is_fragment && state.is_target ? store.open(file) : store.open_once(file);
    state = {.file = &file, .is_target = state.is_target, .scanned = true, .scanned_as_target = state.is_target};
    if (state.is_target) state.name = opened.parsed ? opened.parsed->source.name() : file.display_name();
    if (!opened.parsed) {
        if (state.is_target) state.own_diagnostics = {unreadable_file(state.name, opened.error)};
        return;
    }
    state.links = find_links(store.layers(), file, opened.parsed->syntax);
    state.ignores = find_ignores(*opened.parsed);
    if (!state.is_target) return;
    state.own_diagnostics = check_file(*opened.parsed, store.is_for_the_game(file));
    // Nearly all such files turn out to be roots, and checking them now saves keeping them or reading them again.
    if (!is_fragment) state.outcome = try_check_root(*run_, file, opened.parsed, {});
}

std::vector<const File*> Checker::touched_by_targets() {
    std::vector<const File*> files;
    files.reserve(targets_.size());
    for (const FileState* state : targets_) files.push_back(state->file);
    const detail::Store& store = run_->store();
    const auto names_tree = [&](const std::string& path) { return is_within(store.tree().root, absolute_path(path)); };
    if (store.layer_count() < 2 || !std::ranges::any_of(paths_, names_tree)) return files;

    // A whole mod also breaks files beneath it that do not include it: by deleting what they read, by replacing a
    // list of names that they use, or through a path that they paste together.
    const bool deletes = !read_mod_info(store.tree().home).deletions.empty();
    const std::unordered_set<const File*> changed = index_.reaching(files);
    const bool changes_names = std::ranges::any_of(
        name_lists, [&](std::string_view path) { return changed.contains(store.layers().find_file(path)); });
    const auto is_affected = [&](const std::string& path) {
        const auto placeholder = path.find('%');
        if (placeholder == std::string::npos) return deletes && lower_layers().layers().find_file(path) != nullptr;
        const std::string_view start = std::string_view(path).substr(0, placeholder);
        return std::ranges::any_of(targets_, [&](const FileState* state) {
            return state->file->hides != nullptr && state->file->path.starts_with(start);
        });
    };
    for (const auto& [file, state] : states_) {
        if (state.is_target) continue;
        if ((changes_names && extension_of(file->path) == "def") ||
            std::ranges::any_of(index_.links(file).missing, is_affected))
            files.push_back(file);
    }
    return files;
}

void Checker::choose_and_check_roots() {
    std::vector<RootRequest> roots;
    for (const File* file : index_.reaching(touched_by_targets())) {
        const bool is_extension = index_.is_extension(file);
        if (index_.includers(file).empty())
            roots.emplace_back(&state_of(file), is_fragment_file(file->path) && !is_extension);
    }
    update_outcomes(roots);

    // Includes whose paths are built from macro arguments are known only after expansion.
    std::unordered_set<const File*> reached;
    for (const auto& [state, as_fragment] : roots) {
        for (const File* file : state->outcome->reached) {
            if (file != state->file) reached.insert(file);
        }
    }
    roots_.clear();
    for (const auto& [state, as_fragment] : roots) {
        if (reached.insert(state->file).second) roots_.push_back(state);
    }
    // What is left is included only in cycles, or by text that never runs.
    roots.clear();
    for (FileState* state : targets_) {
        if (!reached.contains(state->file)) roots.emplace_back(state, true);
    }
    update_outcomes(roots);
    for (FileState* state : outermost(roots)) roots_.push_back(state);
    std::ranges::sort(roots_, [](const FileState* a, const FileState* b) {
        return std::tie(a->file->path, a->name) < std::tie(b->file->path, b->name);
    });
}

/// Returns the roots that no other root includes, and as many roots in include cycles as are needed to reach all files.
std::vector<FileState*> Checker::outermost(const std::vector<RootRequest>& roots) {
    std::unordered_set<const File*> included;
    for (const auto& [state, as_fragment] : roots)
        included.insert(state->outcome->reached.begin(), state->outcome->reached.end());
    std::vector<FileState*> kept;
    std::unordered_set<const File*> covered;
    for (const bool in_cycle : {false, true}) {
        for (const auto& [state, as_fragment] : roots) {
            if (included.contains(state->file) != in_cycle || covered.contains(state->file)) continue;
            kept.push_back(state);
            covered.insert(state->outcome->reached.begin(), state->outcome->reached.end());
        }
    }
    return kept;
}

void Checker::update_outcomes(const std::vector<RootRequest>& roots) {
    const auto role_of = [&](const RootRequest& root) {
        return RootRole{root.second, !index_.includers(root.first->file).empty()};
    };
    std::vector<RootRequest> due;
    std::ranges::copy_if(roots, std::back_inserter(due), [&](const RootRequest& root) {
        const std::optional<RootOutcome>& known = root.first->outcome;
        return !known || known->role != role_of(root);
    });
    // The roots that include most go first, so that no thread is left alone with one of them at the end.
    std::ranges::stable_sort(due, std::greater<>(),
                             [&](const auto& root) { return index_.links(root.first->file).includes.size(); });
    const auto check = [&](const RootRequest& root) {
        const auto parsed = run_->store().open_once(*root.first->file).parsed;
        root.first->outcome = parsed ? try_check_root(*run_, *root.first->file, parsed, role_of(root))
                                     : RootOutcome{.role = role_of(root)};
    };
    for_each_parallel(due.size(), options_.threads, [&](std::size_t i) { check(due[i]); });
    // A root that ran out of memory beside others may fit when it is alone.
    for (const RootRequest& root : due) {
        if (!root.first->outcome) check(root);
        if (!root.first->outcome) root.first->outcome = out_of_memory(*root.first->file, role_of(root));
    }
}

std::vector<const File*> Checker::roots_of(const File* file) const {
    std::vector<const File*> roots;
    for (const FileState* root : roots_) {
        if (root->outcome && (root->file == file || std::ranges::binary_search(root->outcome->reached, file)))
            roots.push_back(root->file);
    }
    return roots;
}

std::vector<Finding> Checker::collect_findings() {
    FindingMerger merger(options_);
    for (const FileState* state : with_ignores_) merger.add_ignores(state->ignores, state->is_target);
    for (const FileState* state : targets_) {
        for (const Diagnostic& diagnostic : state->own_diagnostics) merger.add(diagnostic);
    }
    add_blamed_diagnostics(merger, *run_, targets_, roots_, [this]() -> LowerLayers& { return lower_layers(); });

    const std::vector<Finding> layer_findings = workspace_.findings();
    for (const Finding& finding : layer_findings) merger.add(finding);
    if (!options_.schemas.empty()) {
        for (const Finding& finding : run_->shared<GameSchema>().findings()) merger.add(finding);
    }
    for (const Finding& finding : path_findings_) merger.add(finding);
    for (const Finding& finding : hidden_.findings()) merger.add(finding);
    return merger.finish();
}

LowerLayers& Checker::lower_layers() {
    if (!lower_layers_)
        lower_layers_ = std::make_unique<LowerLayers>(workspace_, run_->store().layer_count() - 1, options_);
    return *lower_layers_;
}

}  // namespace extkit
