#include <algorithm>
#include <functional>
#include <unordered_set>

#include "base/parallel.hpp"
#include "check/driver/checker.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {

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

const RootOutcome* Checker::earlier_reading(const FileState& state) const {
    if (top_ == this) return state.discarded.get();
    if (&run_->schema() != &top_->run_->schema()) return nullptr;
    const auto above = top_->states_.find(top_->run_->layers().find_file(state.file->path));
    return above != top_->states_.end() ? above->second.outcome.get() : nullptr;
}

void Checker::read_root_of(FileState& state, std::shared_ptr<const ParsedFile> parsed, RootRole role) {
    state.outcome = check_root(*run_, *state.file, std::move(parsed), role, earlier_reading(state));
    if (state.outcome && state.outcome->sections) state.discarded.reset();
}

void Checker::update_outcome(const RootRequest& root) {
    root.state->outcome = same_outcome_above(*root.state->file, root.role);
    if (!root.state->outcome) read_root_of(*root.state, nullptr, root.role);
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
        FileState& state =
            states_.try_emplace(file, FileState{.file = file, .scanned = true, .is_passed_over = true}).first->second;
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

}  // namespace extkit
