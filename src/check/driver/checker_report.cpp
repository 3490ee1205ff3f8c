#include <algorithm>
#include <mutex>
#include <set>

#include "check/driver/checker.hpp"

namespace extkit {

CheckResult Checker::run() {
    check_roots();
    return {targets_.size(), collect_findings(), collect_skipped()};
}

const std::vector<FileState*>& Checker::check_roots() {
    prepare();
    scan_and_start_roots();
    std::vector<FileState*> read;
    if (check_same_roots()) {
        for (const auto& [state, outcome] : chosen_) read.push_back(state);
    } else {
        read = choose_and_check_roots();
    }
    run_->diagnostic_pool().sweep();
    if (!check_changed_roots()) check_whole_mod();
    chosen_.clear();
    for (FileState* state : read) chosen_.emplace_back(state, state->outcome);
    judged_.clear();
    for (const FileState* root : roots_) judged_.push_back(root->outcome);
    return reported_roots_;
}

std::vector<Finding> Checker::collect_findings() {
    std::size_t count = 0;
    for (const FileState* root : reported_roots_)
        count += root->mod_occurrences.size() + root->outcome->occurrences.size();
    FindingMerger merger(options_, count);
    for (const FileState* state : with_ignores_) merger.add_ignores(state->ignores, state->is_target);
    for (const FileState* state : targets_) {
        for (const Diagnostic& diagnostic : state->own_diagnostics)
            merger.add(diagnostic, {.is_unloaded = state->is_unloaded});
    }
    if (!blame_) blame_.emplace(targets_);
    blame_->add_diagnostics(merger, *run_, reported_roots_,
                            [this](std::size_t count) -> LowerLayers& { return lower_layers(count); });
    for (const Diagnostic& diagnostic : rootless_diagnostics_) merger.add(diagnostic, {});
    for (const FileState* root : roots_) {
        if (root->unloaded_note) merger.add(*root->unloaded_note, {});
    }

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
    const std::lock_guard lock(top_->lower_layers_mutex_);
    std::unique_ptr<LowerLayers>& lower = top_->lower_layers_[count];
    if (!lower) lower = std::make_unique<LowerLayers>(*top_, count);
    return *lower;
}

}  // namespace extkit
