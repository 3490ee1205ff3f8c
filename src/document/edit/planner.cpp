#include "document/edit/planner.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include "diagnostics/rules/editing.hpp"
#include "document/edit/destination.hpp"
#include "document/edit/verifier.hpp"
#include "document/syntax_errors.hpp"
#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit::edit {

EditedRoot* Planner::add_root(const File& file, bool named) {
    // The store keeps it, so that a root which includes it sees the same text, and their edits are combined.
    const detail::OpenedFile opened = store_.open(file);
    const Document document = opened.parsed ? read_root(store_, file, opened.parsed, store_.options().flags)
                                            : unreadable_document(file.display_name(), opened.error);
    const std::vector<Finding> errors = opened.parsed ? syntax_errors(document) : document.findings();
    plan_.findings.insert(plan_.findings.end(), errors.begin(), errors.end());
    if (!errors.empty()) return nullptr;
    files_[opened.parsed.get()] = &file;
    for (const File* included : detail::Access::tree(document).included)
        files_[store_.open(*included).parsed.get()] = included;
    roots_.push_back({.file = &file, .named = named, .parsed = opened.parsed, .document = document});
    return &roots_.back();
}

EditPlan Planner::finish(bool shared, std::string_view into) {
    std::vector<Patch> patches;
    if (plan_.ok()) {
        std::vector<ValueChange> requests;
        for (EditedRoot& root : roots_) {
            mark_followers(root);
            requests.insert(requests.end(), root.requests.begin(), root.requests.end());
        }
        patches = patches_for(requests, shared, plan_);
    }
    if (plan_.ok() && !patches.empty()) verify(patches, shared);
    return finish_with(std::move(plan_), std::move(patches), into);
}

EditPlan Planner::finish_with(EditPlan plan, std::vector<Patch> patches, std::string_view into) {
    plan_ = std::move(plan);
    if (plan_.ok()) {
        for (Patch& patch : patches) add_file(patch, into);
    }
    return plan_.ok() ? std::move(plan_) : EditPlan{.findings = std::move(plan_.findings)};
}

StandIns Planner::new_texts(std::span<const Patch> patches) const {
    StandIns texts;
    for (const Patch& patch : patches) {
        if (const auto file = files_.find(patch.file); file != files_.end())
            texts[file->second] = std::make_shared<const ParsedFile>(patch.file->source.name(), patch.bytes);
    }
    return texts;
}

/// Arithmetic on a value that is scaled too would be scaled twice. A trial of all requests finds such values.
void Planner::mark_followers(EditedRoot& root) const {
    const std::span<ValueChange> requests = root.requests;
    const auto multiplies = [](const ValueChange& request) { return request.kind == ValueChange::Kind::multiply; };
    if (std::ranges::none_of(requests, multiplies)) return;
    EditPlan trial;
    const StandIns texts = new_texts(patches_for(requests, true, trial));
    if (!trial.ok()) return;
    const Document after = read_root(store_, *root.file, root.parsed, store_.options().flags, &texts);
    const Outcome outcome = outcome_of(root.document, after);
    const std::vector<const Change*> changes = changes_for(requests, outcome);

    // A formula serves every call of its macro, so it stays for all of them or for none.
    const auto formula = [](const ValueChange& request) {
        const detail::Provenance place = detail::place_of(request.value);
        return std::pair(place.file, place.offset);
    };
    std::set<std::pair<const ParsedFile*, std::uint32_t>> scaled_twice;
    for (std::size_t i = 0; i < requests.size(); ++i) {
        ValueChange exact = requests[i];
        exact.rounding = 0;
        if (multiplies(exact) && changes[i] != nullptr && !is_as_requested(exact, changes[i]))
            scaled_twice.insert(formula(exact));
    }
    for (ValueChange& request : requests)
        request.follows = multiplies(request) && scaled_twice.contains(formula(request));
    // With nothing left to write there would be nothing to verify, and so no refusal.
    if (std::ranges::none_of(requests, &ValueChange::is_written)) {
        for (ValueChange& request : requests) request.follows = false;
    }
}

/// An argument can have any number of uses, in arithmetic and strings too, so only reading the result shows them.
void Planner::verify(std::span<const Patch> patches, bool shared) {
    const StandIns texts = new_texts(patches);
    Verifier verifier(store_, texts, shared, plan_);
    for (const EditedRoot& root : roots_) {
        if (std::ranges::any_of(root.requests, &ValueChange::is_written))
            verifier.check_edited_file(*root.file, root.parsed, root.document, root.requests);
    }
    const bool has_includers = roots_.size() > 1 || is_fragment_file(roots_.front().file->path) ||
                               texts.size() > texts.count(roots_.front().file);
    if (plan_.ok() && shared && has_includers) verifier.check_includers();
}

void Planner::add_file(Patch& patch, std::string_view into) {
    const SourceFile& source = patch.file->source;
    const auto known = files_.find(patch.file);
    const File* const file = known != files_.end() ? known->second : nullptr;
    const bool named =
        std::ranges::any_of(roots_, [&](const EditedRoot& root) { return root.named && root.file == file; });
    if (const auto target = file != nullptr ? destination_of(store_, *file, named, into) : std::nullopt) {
        if (auto hidden = find_hidden_copy(*file, *target, into)) plan_.findings.push_back(std::move(*hidden));
        plan_.files.push_back({source.name(), *target, std::string(source.bytes()), std::move(patch.bytes)});
        patched_.push_back({file, std::move(patch.edits)});
    } else {
        plan_.findings.push_back(make_finding(editing_rule("inherited-file"), {.file = source.name()},
                                              "the file lies in an archive or in a layer beneath"));
    }
}

}  // namespace extkit::edit
