#include <algorithm>
#include <optional>
#include <unordered_set>
#include <utility>

#include "check/driver/checker.hpp"
#include "check/driver/unloaded.hpp"
#include "check/rules/topics.hpp"
#include "diagnostics/rules/project.hpp"

namespace extkit {
namespace {

/// A rule over the whole mod may know that nothing loads a root, as for a roster that no game mode names.
std::shared_ptr<const Diagnostic> take_unloaded_note(FileState& root) {
    const auto found = std::ranges::find_if(root.mod_occurrences, [](const Occurrence& each) {
        return each.diagnostic->rule == project_rule("unloaded-file").name;
    });
    if (found == root.mod_occurrences.end()) return nullptr;
    std::shared_ptr<const Diagnostic> note = found->diagnostic;
    root.mod_occurrences.erase(found);
    return note;
}

std::vector<const RootSymbols*> readable_symbols(std::span<FileState* const> roots) {
    std::vector<const RootSymbols*> symbols;
    for (const FileState* root : roots) {
        if (root->outcome->is_readable) symbols.push_back(&root->outcome->symbols);
    }
    return symbols;
}

bool raises_only_on(std::span<const RootSymbols* const> roots, const ModResults& results) {
    const std::unordered_set<const RootSymbols*> own(roots.begin(), roots.end());
    return std::ranges::all_of(results.raised, [&](const ModResults::Raised& each) { return own.contains(each.root); });
}

}  // namespace

ModResults Checker::run_mod_rules(std::span<const RootSymbols* const> roots) {
    const std::vector<const RootSymbols*> all_roots = readable_symbols(roots_);
    const std::vector<const File*> targets = given_files();
    const auto index_beneath = [this](std::size_t count) -> NameIndex& { return lower_layers(count).names(); };
    ModContext mod{{}, *run_, *names_, roots, all_roots, targets, checks_whole_mod(), index_beneath};
    mod.gives_advice = top_ == this;
    check_topics(mod);
    return std::move(static_cast<ModResults&>(mod));
}

void Checker::check_whole_mod() {
    for (FileState* state : std::exchange(reported_roots_, roots_)) state->mod_occurrences.clear();
    rootless_diagnostics_.clear();
    forget_names();
    ModResults results = run_mod_rules(readable_symbols(roots_));
    keep_raised(results);
    if (reported_roots_.size() > roots_.size()) std::ranges::sort(reported_roots_, precedes_by_path);
    skipped_by_mod_rules_.clear();
    for (auto& [check, why] : results.skipped) skipped_by_mod_rules_.push_back({check, std::move(why)});
    mark_unloaded(roots_);
}

bool Checker::check_changed_roots() {
    constexpr std::size_t most_retired = 64;
    if (judged_.empty()) return false;
    std::vector<FileState*> changed;
    std::vector<const RootSymbols*> before;
    for (std::size_t i = 0; i < roots_.size(); ++i) {
        if (judged_[i] == roots_[i]->outcome) continue;
        if (!judged_[i]->is_readable || !roots_[i]->outcome->is_readable || retired_.size() == most_retired)
            return false;
        changed.push_back(roots_[i]);
        before.push_back(&retired_.emplace_back(judged_[i])->symbols);
    }
    if (changed.empty()) return true;
    if (changed.size() == roots_.size()) return false;

    // What the roots have added to the last results, apart from their own diagnostics, shows by judging them again.
    const ModResults old_results = run_mod_rules(before);
    const std::vector<const RootSymbols*> now = readable_symbols(changed);
    ModResults results = run_mod_rules(now);
    if (old_results.skipped != results.skipped || !raises_only_on(before, old_results) || !raises_only_on(now, results))
        return false;
    for (FileState* root : changed) root->mod_occurrences.clear();
    keep_raised(results);
    mark_unloaded(changed);
    return true;
}

void Checker::keep_raised(ModResults& results) {
    FileState* state = nullptr;
    for (; !results.raised.empty(); results.raised.pop_front()) {
        auto& [root, round, diagnostic, trace, other_place] = results.raised.front();
        if (root == nullptr) {
            rootless_diagnostics_.push_back(std::move(*diagnostic));
            continue;
        }
        if (state == nullptr || state->file != root->file) state = &states_.at(root->file);
        if (!state->is_root && state->mod_occurrences.empty()) reported_roots_.push_back(state);
        if (is_unloaded(*root)) {
            diagnostic = std::make_shared<Diagnostic>(*diagnostic);
            soften_for_unloaded_file(*diagnostic);
        }
        state->mod_occurrences.push_back({std::move(diagnostic), std::move(trace), round, std::move(other_place)});
    }
}

void Checker::mark_unloaded(std::span<FileState* const> roots) {
    UnloadedFiles unloaded(*run_, index_);
    // Someone who names a file is at work on it, and wants it judged as if it were loaded.
    std::unordered_set<const File*> named;
    for (const std::string& path : paths_) named.insert(run_->store().find(path));
    for (FileState* root : roots) {
        std::shared_ptr<const Diagnostic> note = take_unloaded_note(*root);
        if (!root->outcome->is_readable || named.contains(root->file)) {
            note = nullptr;
        } else if (auto found = !note && root->is_target ? unloaded.note_for(root->outcome->symbols) : std::nullopt) {
            note = std::make_shared<const Diagnostic>(std::move(*found));
        }
        root->is_unloaded = note != nullptr;
        root->unloaded_note = root->is_target ? std::move(note) : nullptr;
    }
}

}  // namespace extkit
