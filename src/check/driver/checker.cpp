#include "check/driver/checker.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/glob.hpp"
#include "base/parallel.hpp"
#include "check/rules/file_rules.hpp"
#include "check/rules/known_keys.hpp"
#include "check/rules/names.hpp"
#include "diagnostics/rules/entities.hpp"
#include "expand/expand.hpp"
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

/// The files that roots have read, by the names that findings give them.
class FilesByName {
public:
    /// Null if `name` is none that `root` or an earlier root has read.
    const File* find(const std::string& name, const File* root, const RootOutcome& outcome) {
        if (!files_.contains(name)) {
            add(root);
            for (const File* file : outcome.reached) add(file);
        }
        const auto found = files_.find(name);
        return found != files_.end() ? found->second : nullptr;
    }

private:
    void add(const File* file) {
        if (named_.insert(file).second) files_.emplace(file->display_name(), file);
    }

    std::unordered_map<std::string, const File*> files_;
    std::unordered_set<const File*> named_;
};

/// Leaves the message out, which may name things that differ between the layers.
std::string place_key(const Finding& finding) {
    return fmt::format("{}\n{}\n{}", finding.location.file, finding.location.offset, finding.rule);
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
    for (auto& [root, unit] : units_) {
        if (unit.outcome && (is_shared || root == file || std::ranges::binary_search(unit.outcome->reached, file)))
            unit.outcome.reset();
    }
    Unit& unit = unit_of(file);
    if (std::exchange(unit.scanned, false)) unscanned_.push_back(&unit);
}

void Checker::update_index() {
    if (Access::store(workspace_).generation() != generation_) start_over();
    if (!std::exchange(targets_are_current_, true)) select_targets();
    scan_all();
}

CheckResult Checker::run() {
    update_index();
    choose_and_check_roots();
    CheckResult result = {targets_.size(), gather(), run_->skipped()};
    hidden_.add_skipped(result.skipped);
    return result;
}

void Checker::start_over() {
    const detail::Store& store = Access::store(workspace_);
    generation_ = store.generation();
    run_ = std::make_unique<CheckRun>(workspace_, options_);
    targets_are_current_ = false;
    for (auto* list : {&targets_, &unscanned_, &with_ignores_, &roots_}) list->clear();
    units_.clear();
    index_ = {};
    beneath_.reset();
    checker_beneath_.reset();
    known_beneath_.clear();
    findings_beneath_.clear();
    // Outside a game tree the root may be any folder, so includers are sought only among the paths given.
    const bool seeks_in_root = seeks_everywhere_ || store.is_game_tree();
    if (!seeks_in_root && store.layer_count() < 2) return;
    list_folders(store.layers(), options_.threads);
    const std::vector<const File*> files = store.layers().files_below(store.layers().root());
    units_.reserve(files.size());
    for (const File* file : files) {
        const bool is_reachable = seeks_in_root || file->layer + 1 < store.layer_count();
        if (is_reachable && may_include(*file) && !is_excluded(*file)) unit_of(file);
    }
}

Checker::Unit& Checker::unit_of(const File* file) {
    const auto [entry, is_new] = units_.try_emplace(file, Unit{.file = file});
    if (is_new) unscanned_.push_back(&entry->second);
    return entry->second;
}

bool Checker::is_excluded(const File& file) const {
    return std::ranges::any_of(options_.excludes,
                               [&](const std::string& pattern) { return matches_glob(pattern, file.path); });
}

void Checker::select_targets() {
    for (Unit* unit : std::exchange(targets_, {})) unit->is_target = false;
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
            if (is_excluded(*file)) continue;
            if (file != named) hidden_.look_behind(*file);
            Unit& unit = unit_of(file);
            if (std::exchange(unit.is_target, true)) continue;
            targets_.push_back(&unit);
            if (!unit.scanned_as_target && std::exchange(unit.scanned, false)) unscanned_.push_back(&unit);
        }
    }
}

void Checker::scan_all() {
    const std::vector<Unit*> units = std::exchange(unscanned_, {});
    std::mutex progress_mutex;
    std::size_t done = 0;
    for_each_parallel(units.size(), options_.threads, [&](std::size_t i) {
        scan(*units[i]);
        if (!options_.progress) return;
        const std::lock_guard lock(progress_mutex);
        options_.progress(++done, units.size());
    });
    for (Unit* unit : units) {
        index_.set(unit->file, std::move(unit->links));
        if (!unit->ignores.empty() && std::ranges::count(with_ignores_, unit) == 0) with_ignores_.push_back(unit);
    }
}

void Checker::scan(Unit& unit) {
    const detail::Store& store = run_->store();
    const File& file = *unit.file;
    const bool is_fragment = is_fragment_file(file.path);
    // Most fragments of the layers beneath are never included by what is being checked, so they are not kept.
    const detail::OpenedFile opened = is_fragment && unit.is_target ? store.open(file) : store.open_once(file);
    unit = {.file = &file, .is_target = unit.is_target, .scanned = true, .scanned_as_target = unit.is_target};
    if (unit.is_target) unit.name = opened.parsed ? opened.parsed->source.name() : file.display_name();
    if (!opened.parsed) {
        if (unit.is_target) unit.own_findings = unreadable_document(unit.name, opened.error).findings();
        return;
    }
    unit.links = find_links(store.layers(), file, opened.parsed->syntax);
    unit.ignores = find_ignores(*opened.parsed);
    if (!unit.is_target) return;
    unit.own_findings = check_file(*opened.parsed, store.is_for_the_game(file));
    // Nearly all such files turn out to be roots, and checking them now saves keeping them or reading them again.
    if (!is_fragment) unit.outcome = check_root(*run_, file, opened.parsed, false);
}

std::vector<const File*> Checker::touched_by_targets() {
    std::vector<const File*> files;
    for (const Unit* unit : targets_) files.push_back(unit->file);
    const detail::Store& store = run_->store();
    const auto names_tree = [&](const std::string& path) { return is_within(store.tree().root, absolute_path(path)); };
    if (store.layer_count() < 2 || !std::ranges::any_of(paths_, names_tree)) return files;

    // A whole mod also breaks files beneath it that do not include it: by deleting what they read, by replacing a list
    // of names that they use, or through a path that they paste together.
    const bool deletes = !read_mod_info(store.tree().home).deletions.empty();
    const std::unordered_set<const File*> changed = index_.reaching(files);
    const bool changes_names = std::ranges::any_of(
        name_lists, [&](std::string_view path) { return changed.contains(store.layers().find_file(path)); });
    const auto is_affected = [&](const std::string& path) {
        const auto placeholder = path.find('%');
        if (placeholder == std::string::npos)
            return deletes && Access::store(beneath()).layers().find_file(path) != nullptr;
        const std::string_view start = std::string_view(path).substr(0, placeholder);
        return std::ranges::any_of(targets_, [&](const Unit* unit) {
            return unit->file->hides != nullptr && unit->file->path.starts_with(start);
        });
    };
    for (const auto& [file, unit] : units_) {
        if (unit.is_target) continue;
        if ((changes_names && extension_of(file->path) == "def") ||
            std::ranges::any_of(index_.links(file).missing, is_affected))
            files.push_back(file);
    }
    return files;
}

void Checker::choose_and_check_roots() {
    std::vector<std::pair<Unit*, bool>> roots;
    for (const File* file : index_.reaching(touched_by_targets())) {
        const bool is_extension = index_.is_extension(file);
        if (index_.includers(file).empty())
            roots.emplace_back(&unit_of(file), is_fragment_file(file->path) && !is_extension);
    }
    check_roots(roots);

    // Paths that are pasted together show only now.
    std::unordered_set<const File*> reached;
    for (const auto& [unit, as_fragment] : roots) {
        for (const File* file : unit->outcome->reached) {
            if (file != unit->file) reached.insert(file);
        }
    }
    roots_.clear();
    for (const auto& [unit, as_fragment] : roots) {
        if (reached.insert(unit->file).second) roots_.push_back(unit);
    }
    // What is left is included only in cycles, or by text that never runs.
    roots.clear();
    for (Unit* unit : targets_) {
        if (!reached.contains(unit->file)) roots.emplace_back(unit, true);
    }
    check_roots(roots);
    for (Unit* unit : outermost(roots)) roots_.push_back(unit);
    std::ranges::sort(roots_, [](const Unit* a, const Unit* b) {
        return std::tie(a->file->path, a->name) < std::tie(b->file->path, b->name);
    });
}

/// Those that no other of them includes, and then as many of those in cycles as it takes to reach all.
std::vector<Checker::Unit*> Checker::outermost(const std::vector<std::pair<Unit*, bool>>& roots) {
    std::unordered_set<const File*> included;
    for (const auto& [unit, as_fragment] : roots)
        included.insert(unit->outcome->reached.begin(), unit->outcome->reached.end());
    std::vector<Unit*> kept;
    std::unordered_set<const File*> covered;
    for (const bool in_cycle : {false, true}) {
        for (const auto& [unit, as_fragment] : roots) {
            if (included.contains(unit->file) != in_cycle || covered.contains(unit->file)) continue;
            kept.push_back(unit);
            covered.insert(unit->outcome->reached.begin(), unit->outcome->reached.end());
        }
    }
    return kept;
}

void Checker::check_roots(const std::vector<std::pair<Unit*, bool>>& roots) {
    const auto has_includer = [&](const Unit* unit) { return !index_.includers(unit->file).empty(); };
    std::vector<std::pair<Unit*, bool>> due;
    std::ranges::copy_if(roots, std::back_inserter(due), [&](const auto& root) {
        const std::optional<RootOutcome>& known = root.first->outcome;
        return !known || known->as_fragment != root.second || known->has_includer != has_includer(root.first);
    });
    // The roots that include most go first, so that no thread is left alone with one of them at the end.
    std::ranges::stable_sort(due, std::greater<>(),
                             [&](const auto& root) { return index_.links(root.first->file).includes.size(); });
    for_each_parallel(due.size(), options_.threads, [&](std::size_t i) {
        const auto [unit, as_fragment] = due[i];
        const auto parsed = run_->store().open_once(*unit->file).parsed;
        unit->outcome = parsed ? check_root(*run_, *unit->file, parsed, as_fragment, has_includer(unit))
                               : RootOutcome{.as_fragment = as_fragment};
    });
}

std::vector<const File*> Checker::roots_of(const File* file) const {
    std::vector<const File*> roots;
    for (const Unit* root : roots_) {
        if (root->outcome && (root->file == file || std::ranges::binary_search(root->outcome->reached, file)))
            roots.push_back(root->file);
    }
    return roots;
}

std::vector<Finding> Checker::gather() {
    std::unordered_set<std::string_view> target_names;
    std::size_t layer = 0;
    for (const Unit* unit : targets_) {
        target_names.insert(unit->name);
        layer = std::max(layer, unit->file->layer);
    }
    FindingMerger merger(options_);
    for (const Unit* unit : with_ignores_) merger.add_ignores(unit->ignores, unit->is_target);
    for (const Unit* unit : targets_) {
        for (const Finding& finding : unit->own_findings) merger.add(finding);
    }

    const bool checks_top_layer = layer + 1 == run_->store().layer_count();
    const auto in_target = [&](const Note& note) { return target_names.contains(note.location.file); };
    FilesByName files;
    // A finding in a lower layer counts only if it is not there without the top one.
    std::vector<const RootFinding*> doubtful;
    std::vector<const File*> doubtful_files;
    for (const Unit* root : roots_) {
        for (const RootFinding& each : root->outcome->findings) {
            const std::string& name = each.finding.location.file;
            const bool is_in_target = (root->is_target && name == root->name) || target_names.contains(name);
            const File* other = is_in_target ? nullptr : files.find(name, root->file, *root->outcome);
            if (other != nullptr && is_excluded(*other)) continue;
            if (other != nullptr && checks_top_layer && other->layer < layer) {
                doubtful.push_back(&each);
                doubtful_files.push_back(other);
            } else if (is_in_target || root->is_target ||
                       (other != nullptr && std::ranges::any_of(each.finding.notes, in_target))) {
                merger.add(each.finding, each.flag);
            }
        }
    }
    learn_findings_beneath(doubtful_files);
    for (const RootFinding* each : doubtful) {
        const Finding& finding = each->finding;
        if (findings_beneath_.contains(place_key(finding))) continue;
        // One change of a macro in the mod can break hundreds of calls beneath it, and is still one mistake.
        const bool shows_cause = !finding.notes.empty() && in_target(finding.notes.front());
        merger.add(finding, each->flag, shows_cause ? &finding.notes.front().location : nullptr);
    }
    const std::vector<Finding> layer_findings = workspace_.findings();
    for (const Finding& finding : layer_findings) merger.add(finding);
    if (!options_.schemas.empty()) {
        for (const Finding& finding : run_->shared<GameSchema>().findings()) merger.add(finding);
    }
    for (const Finding& finding : path_findings_) merger.add(finding);
    for (const Finding& finding : hidden_.findings()) merger.add(finding);
    return merger.finish();
}

const Workspace& Checker::beneath() {
    if (!beneath_) beneath_ = Access::workspace(run_->store().lowest(run_->store().layer_count() - 1));
    return *beneath_;
}

void Checker::learn_findings_beneath(const std::vector<const File*>& files) {
    std::vector<std::string> paths;
    for (const File* file : files) {
        if (known_beneath_.insert(file).second) paths.push_back("res:/" + file->path);
    }
    if (paths.empty()) return;
    if (!checker_beneath_) {
        checker_beneath_ = std::make_unique<Checker>(
            beneath(), paths,
            CheckOptions{.schemas = options_.schemas, .rules = options_.rules, .threads = options_.threads});
    }
    Checker& lower = *checker_beneath_;
    if (!lower.run_) lower.start_over();
    lower.set_paths(std::move(paths));
    lower.select_targets();
    lower.scan_all();
    lower.choose_and_check_roots();
    for (const Unit* root : lower.roots_) {
        for (const RootFinding& each : root->outcome->findings) findings_beneath_.insert(place_key(each.finding));
    }
}

}  // namespace extkit
