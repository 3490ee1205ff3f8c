#include "check/driver/checker.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <mutex>
#include <utility>

#include "base/disk.hpp"
#include "base/parallel.hpp"
#include "check/rules/file_rules.hpp"
#include "check/rules/mod_folder.hpp"
#include "diagnostics/rules/entities.hpp"
#include "expand/advice.hpp"
#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// Materials, textures and texts are most of a game's files, and include nothing.
bool may_include(const File& file, const Schema& schema) {
    const std::string_view extension = extension_of(file.path);
    if (extension == "mtl" || extension == "tex" || extension == "ebm" || extension == "lng") return false;
    return is_extender_file(file.path) || (schema.asks_for(file.path) && !has_own_reader(schema, file));
}

/// Lists the folders a level at a time, so that the threads wait for the disk together.
void list_folders(const Layers& layers, unsigned threads, const std::function<bool(const Folder&)>& skips) {
    for (std::vector<const Folder*> level = {&layers.root()}; !level.empty();) {
        for_each_parallel(level.size(), threads, [&](std::size_t i) { layers.open(*level[i]); });
        for (const Folder* folder : std::exchange(level, {})) {
            for (const auto& [name, inner] : folder->folders) {
                if (!skips(*inner)) level.push_back(inner.get());
            }
        }
    }
}

}  // namespace

Checker::Checker(Workspace workspace, std::vector<std::string> paths, CheckOptions options)
    : workspace_(std::move(workspace)), paths_(std::move(paths)), options_(std::move(options)) {}

Checker::Checker(Checker& top, std::size_t count)
    : top_(&top),
      workspace_(detail::Access::workspace(top.run_->store().lowest(count))),
      options_{.levels = top.options_.levels,
               .schemas = top.options_.schemas,
               .rules = top.options_.rules,
               .threads = top.options_.threads,
               .context_rules = top.options_.context_rules} {}

void Checker::set_paths(std::vector<std::string> paths) {
    paths_ = std::move(paths);
    targets_are_current_ = false;
}

void Checker::invalidate(std::string_view path) {
    const detail::Store& store = detail::Access::store(workspace_);
    // Finding a file outside the index fixes its name, which is for the next run to do.
    const File* file = store.generation() == generation_ ? store.find(path) : nullptr;
    if (file == nullptr) return;
    if (file->layer + 1 < store.layer_count()) {
        generation_ = 0;
        return;
    }
    const bool is_shared = run_->has_read(file);
    for (auto& [root, state] : states_) {
        if (!state.outcome || !(is_shared || root == file || state.outcome->reaches(file))) continue;
        if (state.read_in_epoch == names_epoch_) forget_names();
        if (state.outcome->sections) state.discarded = state.outcome;
        state.outcome.reset();
    }
    if (is_shared) start_run();
    // An edit must not make an includer of a file that a fresh check passes over.
    const auto known = states_.find(file);
    if (known == states_.end() || known->second.is_passed_over) return;
    if (std::exchange(known->second.scanned, false)) unscanned_.push_back(&known->second);
}

void Checker::prepare() {
    if (detail::Access::store(workspace_).generation() != generation_) start_over();
    if (!std::exchange(targets_are_current_, true)) select_targets();
}

void Checker::update_index() {
    prepare();
    scan_all();
}

void Checker::forget_names() {
    names_->forget_symbols();
    ++names_epoch_;
    chosen_.clear();
    judged_.clear();
    retired_.clear();
}

NameIndex& Checker::names() {
    update_index();
    return *names_;
}

std::vector<const File*> Checker::scanned_files() const {
    std::vector<const File*> files;
    for (const auto& [file, state] : states_) {
        if (state.scanned && !has_own_reader(run_->schema(), *file)) files.push_back(file);
    }
    std::ranges::sort(files, {}, &File::path);
    return files;
}

void Checker::start_run() {
    run_ = std::make_unique<CheckRun>(workspace_, options_);
    for (auto& [file, state] : states_) state.discarded.reset();
    names_.emplace(run_->store(), run_->schema(), index_, static_cast<SymbolSource&>(*this));
    forget_names();
}

void Checker::start_over() {
    const detail::Store& store = detail::Access::store(workspace_);
    generation_ = store.generation();
    targets_are_current_ = false;
    for (auto* list : {&targets_, &unscanned_, &with_ignores_, &roots_, &reported_roots_}) list->clear();
    states_.clear();
    declarations_.clear();
    index_ = {};
    lower_layers_.clear();
    link_memo_ =
        std::make_unique<LinkMemo>(options_.cache_folder, store.layer_count(), store.options().limits.file_bytes);
    start_run();
    const auto is_beneath = [&](const File* file) { return file->layer < store.layer_count(); };
    sees_as_top_ = top_ != this && top_->options_.excludes.empty() &&
                   std::ranges::none_of(top_->run_->store().staged_files(), is_beneath);

    // Outside a game tree the root may be any folder, so includers are sought only among the paths given.
    const bool seeks_in_root = seeks_everywhere_ || store.is_game_tree();
    if (!seeks_in_root && store.layer_count() < 2) return;
    const auto is_known = [&](const Folder& folder) { return shares_with_top(folder); };
    list_folders(store.layers(), options_.threads, is_known);
    std::vector<const File*> files = sees_as_top_ ? store.layers().files_below(store.layers().root(), is_known)
                                                  : std::vector(store.all_files().begin(), store.all_files().end());
    constexpr std::size_t batch = 4096;
    for_each_parallel((files.size() + batch - 1) / batch, options_.threads, [&](std::size_t number) {
        for (const File*& file :
             std::span(files).subspan(number * batch, std::min(batch, files.size() - number * batch))) {
            const bool is_reachable = seeks_in_root || file->layer + 1 < store.layer_count();
            if (!is_reachable || !may_include(*file, run_->schema()) || run_->is_excluded(*file)) file = nullptr;
        }
    });
    std::erase(files, nullptr);
    states_.reserve(files.size());
    for (const File* file : files) state_of(file);
    for (const File* file : top_ != this ? top_->index_.linking_files() : std::vector<const File*>()) {
        if (is_beneath(file) && is_known(*file->folder)) state_of(file);
    }
}

/// Whether this is a checker of lower layers, and the top one has the links of this very folder's files, as saved.
bool Checker::shares_with_top(const Folder& folder) const {
    return sees_as_top_ && top_->run_->layers().shares(folder, run_->store().layer_count());
}

FileState& Checker::state_of(const File* file) {
    const auto [entry, is_new] = states_.try_emplace(file, FileState{.file = file});
    if (is_new) unscanned_.push_back(&entry->second);
    return entry->second;
}

/// The files in the extender format at or below a path, and those of other kinds that the schema describes.
std::vector<const File*> Checker::files_at(const std::string& path) const {
    const File* const named = run_->store().find(path);
    std::vector<const File*> files = run_->store().files(path, detail::Store::Kinds::all);
    std::erase_if(files, [&](const File* file) {
        return file != named && !is_extender_file(file->path) && !run_->schema().asks_for(file->path);
    });
    return files;
}

void Checker::select_targets() {
    for (FileState* state : std::exchange(targets_, {})) state->is_target = false;
    path_findings_.clear();
    hidden_ = {};
    blame_.reset();
    forget_names();
    for (const std::string& path : paths_) {
        const std::vector<const File*> files = files_at(path);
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
        if (is_folder(path)) std::ranges::move(check_mod_folder(*run_, path), std::back_inserter(path_findings_));
        const File* const named = run_->store().find(path);
        for (const File* file : files) {
            if (run_->is_excluded(*file)) continue;
            if (file != named) hidden_.look_behind(*file);
            FileState& state = state_of(file);
            if (std::exchange(state.is_target, true)) continue;
            targets_.push_back(&state);
            state.is_passed_over = false;
            if (!state.scanned_as_target && std::exchange(state.scanned, false)) unscanned_.push_back(&state);
        }
    }
}

void Checker::scan(std::vector<FileState*> states, const std::vector<RootRequest>& meanwhile) {
    if (states.empty() && meanwhile.empty()) return;
    LinkMemo& memo = *top_->link_memo_;
    const FileSystem* last_source = nullptr;
    for (const FileState* state : states) {
        if (std::exchange(last_source, state->file->source) != state->file->source) memo.prepare(*state->file);
    }
    std::vector<std::optional<std::string>> learnt(states.size());
    // The files that are still waiting will be scanned next.
    const std::size_t total = scanned_so_far_ + states.size() + unscanned_.size();
    std::size_t done = std::exchange(scanned_so_far_, unscanned_.empty() ? 0 : scanned_so_far_ + states.size());
    std::mutex progress_mutex;
    for_each_parallel(meanwhile.size() + states.size(), options_.threads, [&](std::size_t job) {
        if (job < meanwhile.size()) return update_outcome(meanwhile[job]);
        const std::size_t i = job - meanwhile.size();
        learnt[i] = scan_file(*states[i]);
        if (!options_.progress) return;
        const std::lock_guard lock(progress_mutex);
        options_.progress(++done, total);
    });
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (const std::optional<std::string>& links = learnt[i]) memo.add(*states[i]->file, *links);
    }
    memo.save();
    bool has_new_links = false;
    for (FileState* state : states) {
        has_new_links = index_.set(state->file, std::move(state->links)) || has_new_links;
        if (!state->ignores.empty() && std::ranges::count(with_ignores_, state) == 0) with_ignores_.push_back(state);
    }
    if (has_new_links) forget_names();
}

/// Nearly all such files turn out to be roots, and checking them at once saves keeping them or reading them again.
bool Checker::is_checked_in_scan(const FileState& state) const {
    if (!state.is_target || state.outcome || is_fragment_file(state.file->path)) return false;
    const FileKind* kind = run_->schema().kind_of_file(state.file->path);
    return kind == nullptr || !kind->is_unloaded;
}

std::optional<std::string> Checker::scan_file(FileState& state) {
    const detail::Store& store = run_->store();
    const File& file = *state.file;
    // A file is also scanned again when it becomes a target, which leaves its outcome valid.
    state.scanned = true;
    state.scanned_as_target = state.is_target;
    state.links = {};
    state.name.clear();
    state.own_diagnostics.clear();
    state.ignores.clear();
    if (state.is_target) state.name = file.display_name();
    if (has_own_reader(run_->schema(), file)) return std::nullopt;
    if (!state.is_target && shares_with_top(*file.folder)) {
        const Links& above = top_->index_.links(&file);
        const auto is_here = [&](const File* named) { return shares_with_top(*named->folder); };
        if (above.missing.empty() && std::ranges::all_of(above.includes, is_here) &&
            std::ranges::all_of(above.extensions, is_here)) {
            state.links = above;
            return std::nullopt;
        }
    }
    const bool is_saved = !store.is_staged(file);
    if (const auto known = is_saved && !state.is_target ? top_->link_memo_->find(file) : std::nullopt) {
        state.links = follow_links(store.layers(), file, *known);
        return std::nullopt;
    }

    // Most fragments of the layers beneath are never included by what is being checked, so they are not kept.
    const bool is_shared = state.is_target && is_fragment_file(file.path);
    const detail::OpenedFile opened = is_shared ? store.open(file) : store.open_once(file);
    if (!opened.parsed) {
        if (state.is_target) state.own_diagnostics = {unreadable_file(state.name, opened.error)};
        return std::nullopt;
    }
    CheckedFile checked = state.is_target ? check_file(*opened.parsed, store.is_for_the_game(file))
                                          : CheckedFile{.links = written_links(opened.parsed->syntax)};
    state.links = follow_links(store.layers(), file, checked.links);
    state.ignores = find_ignores(*opened.parsed);
    state.own_diagnostics = std::move(checked.diagnostics);
    if (is_checked_in_scan(state)) read_root_of(state, opened.parsed, {});
    const bool may_be_remembered = !state.is_target && is_saved && state.ignores.empty();
    return may_be_remembered ? std::optional(std::move(checked.links)) : std::nullopt;
}

}  // namespace extkit
