#include <algorithm>
#include <optional>
#include <set>
#include <unordered_set>
#include <utility>

#include "check/driver/blame.hpp"
#include "check/driver/checker.hpp"
#include "check/driver/unloaded.hpp"
#include "check/mod_context.hpp"
#include "check/rules/topics.hpp"
#include "diagnostics/rules/project.hpp"

namespace extkit {
namespace {

/// A rule over the whole mod may know that nothing loads a root, as for a roster that no game mode names.
std::optional<Diagnostic> take_unloaded_note(FileState& root) {
    const auto found = std::ranges::find_if(root.mod_occurrences, [](const Occurrence& each) {
        return each.diagnostic->rule == project_rule("unloaded-file").name;
    });
    if (found == root.mod_occurrences.end()) return std::nullopt;
    Diagnostic note = *found->diagnostic;
    root.mod_occurrences.erase(found);
    return note;
}

}  // namespace

CheckResult Checker::run() {
    check_roots();
    return {targets_.size(), collect_findings(), collect_skipped()};
}

const std::vector<FileState*>& Checker::check_roots() {
    update_index();
    names_->forget_symbols();
    for (FileState* state : std::exchange(reported_roots_, {})) state->mod_occurrences.clear();
    choose_and_check_roots();
    run_->diagnostic_pool().sweep();
    check_whole_mod();
    return reported_roots_;
}

void Checker::check_whole_mod() {
    std::vector<const RootSymbols*> roots;
    for (const FileState* root : roots_) {
        if (root->outcome->is_readable) roots.push_back(&root->outcome->symbols);
    }
    const std::vector<const File*> targets = given_files();
    const auto index_beneath = [this](std::size_t count) -> NameIndex& { return lower_layers(count).names(); };
    ModContext mod{*run_, *names_, roots, targets, checks_whole_mod(), index_beneath};
    mod.gives_advice = top_ == this;
    check_topics(mod);

    reported_roots_ = roots_;
    rootless_diagnostics_.clear();
    for (; !mod.raised.empty(); mod.raised.pop_front()) {
        auto& [root, round, diagnostic, trace, other_place] = mod.raised.front();
        if (root == nullptr) {
            rootless_diagnostics_.push_back(std::move(*diagnostic));
            continue;
        }
        FileState& state = states_.at(root->file);
        if (!state.is_root && state.mod_occurrences.empty()) reported_roots_.push_back(&state);
        if (is_unloaded(*root)) {
            diagnostic = std::make_shared<Diagnostic>(*diagnostic);
            soften_for_unloaded_file(*diagnostic);
        }
        state.mod_occurrences.push_back({std::move(diagnostic), std::move(trace), round, std::move(other_place)});
    }
    if (reported_roots_.size() > roots_.size()) std::ranges::sort(reported_roots_, precedes_by_path);
    skipped_by_mod_rules_.clear();
    for (auto& [check, why] : mod.skipped) skipped_by_mod_rules_.push_back({check, std::move(why)});
    mark_unloaded_roots();
}

void Checker::mark_unloaded_roots() {
    UnloadedFiles unloaded(*run_, index_);
    for (auto& [file, state] : states_) {
        state.is_unloaded = false;
        unloaded.add_unresolved_includes_of(file);
    }
    // Someone who names a file is at work on it, and wants it judged as if it were loaded.
    std::unordered_set<const File*> named;
    for (const std::string& path : paths_) named.insert(run_->store().find(path));
    for (FileState* root : roots_) {
        std::optional<Diagnostic> note = take_unloaded_note(*root);
        if (!root->outcome->is_readable || named.contains(root->file)) continue;
        if (!note && root->is_target) note = unloaded.note_for(root->outcome->symbols);
        root->is_unloaded = note.has_value();
        if (note && root->is_target) rootless_diagnostics_.push_back(std::move(*note));
    }
}

std::vector<Finding> Checker::collect_findings() {
    FindingMerger merger(options_);
    for (const FileState* state : with_ignores_) merger.add_ignores(state->ignores, state->is_target);
    for (const FileState* state : targets_) {
        for (const Diagnostic& diagnostic : state->own_diagnostics)
            merger.add(diagnostic, {.is_unloaded = state->is_unloaded});
    }
    add_blamed_diagnostics(merger, *run_, targets_, reported_roots_,
                           [this](std::size_t count) -> LowerLayers& { return lower_layers(count); });
    for (const Diagnostic& diagnostic : rootless_diagnostics_) merger.add(diagnostic, {});

    for (const Finding& finding : workspace_.findings()) merger.add(finding);
    for (const Finding& finding : run_->schema().findings()) merger.add(finding);
    for (const Finding& finding : path_findings_) merger.add(finding);
    for (const Finding& finding : hidden_.findings()) merger.add(finding);
    return merger.finish();
}

std::vector<Skipped> Checker::collect_skipped() const {
    std::vector<Skipped> all = run_->skipped();
    all.insert(all.end(), skipped_by_mod_rules_.begin(), skipped_by_mod_rules_.end());
    std::ranges::stable_sort(all, {}, &Skipped::check);
    for (const FileState* root : roots_)
        all.insert(all.end(), root->outcome->skipped.begin(), root->outcome->skipped.end());
    hidden_.add_skipped(all);
    std::set<std::string> named;
    std::erase_if(all, [&](const Skipped& skipped) { return !named.insert(skipped.check).second; });
    return all;
}

LowerLayers& Checker::lower_layers(std::size_t count) {
    std::unique_ptr<LowerLayers>& lower = top_->lower_layers_[count];
    if (!lower) lower = std::make_unique<LowerLayers>(*top_, count);
    return *lower;
}

}  // namespace extkit
