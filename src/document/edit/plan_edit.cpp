#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/editing.hpp"
#include "document/edit/destination.hpp"
#include "document/edit/patches.hpp"
#include "document/edit/verifier.hpp"
#include "document/syntax_errors.hpp"
#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

using detail::Access;

class Planner {
public:
    Planner(const detail::Store& store, const File& file, std::shared_ptr<const ParsedFile> parsed)
        : store_(store),
          file_(file),
          parsed_(std::move(parsed)),
          document_(edit::read_root(store, file, parsed_, store.options().flags)) {}

    EditPlan run(const Query& query, const ValueEdit& edit, bool named) {
        plan_.findings = syntax_errors(document_);
        if (!plan_.ok()) return refusal();
        const std::vector<QueryMatch> matches = query.find(document_.root());
        if (matches.empty()) {
            plan_.findings = document_.findings();
            plan_.findings.push_back(make_finding(editing_rule("no-match"), {.file = document_.file()},
                                                  "nothing matches: " + query.explain_miss(document_.root())));
            return refusal();
        }
        std::vector<edit::ValueChange> requests = edit::value_changes_for(document_, matches, edit, plan_.findings);
        if (!plan_.ok()) return refusal();
        mark_followers(requests);
        std::vector<edit::Patch> patches = edit::patches_for(requests, edit.shared, plan_);
        if (plan_.ok() && !patches.empty()) verify(patches, requests, edit.shared);
        if (!plan_.ok()) return refusal();
        for (edit::Patch& patch : patches) add_file(patch, named, edit.into);
        return plan_.ok() ? std::move(plan_) : refusal();
    }

private:
    EditPlan refusal() { return {.findings = std::move(plan_.findings)}; }

    [[nodiscard]] StandIns new_texts(std::span<const edit::Patch> patches) const {
        StandIns texts;
        for (const edit::Patch& patch : patches)
            texts[file_of(patch.file)] = std::make_shared<const ParsedFile>(patch.file->source.name(), patch.bytes);
        return texts;
    }

    /// Arithmetic on a value that is scaled too would be scaled twice. A trial of all requests finds such values.
    void mark_followers(std::span<edit::ValueChange> requests) const {
        const auto multiplies = [](const edit::ValueChange& request) {
            return request.kind == edit::ValueChange::Kind::multiply;
        };
        if (std::ranges::none_of(requests, multiplies)) return;
        EditPlan trial;
        const StandIns texts = new_texts(edit::patches_for(requests, true, trial));
        if (!trial.ok()) return;
        const Document after = edit::read_root(store_, file_, parsed_, store_.options().flags, &texts);
        const edit::Outcome outcome = edit::outcome_of(document_, after);
        const std::vector<const edit::Change*> changes = edit::changes_for(requests, outcome);

        // A formula serves every call of its macro, so it stays for all of them or for none.
        const auto formula = [](const edit::ValueChange& request) {
            const detail::Provenance place = detail::place_of(request.value);
            return std::pair(place.file, place.offset);
        };
        std::set<std::pair<const ParsedFile*, std::uint32_t>> scaled_twice;
        for (std::size_t i = 0; i < requests.size(); ++i) {
            edit::ValueChange exact = requests[i];
            exact.rounding = 0;
            if (multiplies(exact) && changes[i] != nullptr && !edit::is_as_requested(exact, changes[i]))
                scaled_twice.insert(formula(exact));
        }
        for (edit::ValueChange& request : requests)
            request.follows = multiplies(request) && scaled_twice.contains(formula(request));
        // With nothing left to write there would be nothing to verify, and so no refusal.
        if (std::ranges::none_of(requests, &edit::ValueChange::is_written)) {
            for (edit::ValueChange& request : requests) request.follows = false;
        }
    }

    /// An argument can have any number of uses, in arithmetic and strings too, so only reading the result shows them.
    void verify(std::span<const edit::Patch> patches, std::span<const edit::ValueChange> requests, bool shared) {
        const StandIns texts = new_texts(patches);
        edit::Verifier verifier(store_, texts, requests, shared, plan_);
        verifier.check_edited_file(file_, parsed_, document_);
        const bool has_includers = is_fragment_file(file_.path) || texts.size() > texts.count(&file_);
        if (plan_.ok() && shared && has_includers) verifier.check_includers(file_);
    }

    [[nodiscard]] const File* file_of(const ParsedFile* parsed) const {
        if (parsed == parsed_.get()) return &file_;
        const std::vector<const File*>& included = Access::tree(document_).included;
        const auto found =
            std::ranges::find_if(included, [&](const File* file) { return store_.open(*file).parsed.get() == parsed; });
        return found == included.end() ? nullptr : *found;
    }

    void add_file(edit::Patch& patch, bool named, std::string_view into) {
        const SourceFile& source = patch.file->source;
        const File* const file = file_of(patch.file);
        const auto target =
            file != nullptr ? edit::destination_of(store_, *file, named && file == &file_, into) : std::nullopt;
        if (target) {
            if (auto hidden = edit::find_hidden_copy(*file, *target, into))
                plan_.findings.push_back(std::move(*hidden));
            plan_.files.push_back({source.name(), *target, std::string(source.bytes()), std::move(patch.bytes)});
        } else {
            plan_.findings.push_back(make_finding(editing_rule("inherited-file"), {.file = source.name()},
                                                  "the file lies in an archive or in a layer beneath"));
        }
    }

    const detail::Store& store_;
    const File& file_;
    std::shared_ptr<const ParsedFile> parsed_;
    Document document_;
    EditPlan plan_;
};

}  // namespace

std::string ValueEdit::error() const {
    return edit::problem_with(*this);
}

EditPlan plan_edit(const Workspace& workspace, std::string_view path, const Query& query, const ValueEdit& edit) {
    const std::string problem = query.ok() ? edit::problem_with(edit) : "the query is wrong: " + query.error();
    if (!problem.empty())
        return {.findings = {make_finding(editing_rule("bad-edit"), {.file = to_utf8(path)}, problem)}};

    const detail::Store& store = Access::store(workspace);
    const File* const file = store.find(path);
    const detail::OpenedFile opened = file != nullptr ? store.open_once(*file) : detail::OpenedFile();
    if (!opened.parsed) return {.findings = workspace.read(path).findings()};
    return Planner(store, *file, opened.parsed).run(query, edit, !path.starts_with("res:"));
}

}  // namespace extkit
