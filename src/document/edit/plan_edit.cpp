#include <algorithm>

#include "document/edit/destination.hpp"
#include "document/edit/patches.hpp"
#include "document/expand.hpp"
#include "document/file_kinds.hpp"
#include "document/syntax_errors.hpp"
#include "document/tree.hpp"
#include "source/encoding.hpp"
#include "source/rules/editing.hpp"
#include "source/text.hpp"

namespace extkit {
namespace {

using detail::Access;

class Planner {
public:
    Planner(const detail::Store& store, const File& file, std::shared_ptr<const ParsedFile> parsed)
        : store_(store), file_(file), parsed_(std::move(parsed)), document_(read(parsed_)) {}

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
        const std::vector<edit::Wish> wishes = edit::wishes_for(document_, matches, edit, plan_.findings);
        if (!plan_.ok()) return refusal();
        std::vector<edit::Patch> patches = edit::patches_for(wishes, edit.shared, plan_);
        if (plan_.ok() && !patches.empty() && !edit.shared) verify(patches.front(), wishes);
        if (!plan_.ok()) return refusal();
        for (edit::Patch& patch : patches) add_file(patch, named, edit.into);
        return plan_.ok() ? std::move(plan_) : refusal();
    }

private:
    [[nodiscard]] Document read(std::shared_ptr<const ParsedFile> parsed) const {
        return expand(store_, {.file = &file_,
                               .parsed = std::move(parsed),
                               .flags = store_.options().flags,
                               .is_fragment = is_fragment_file(file_.path)});
    }

    EditPlan refusal() { return {.findings = std::move(plan_.findings)}; }

    /// An argument can have any number of uses, in arithmetic and strings too, so only reading the result tells.
    void verify(const edit::Patch& patch, std::span<const edit::Wish> wishes) {
        const Document after = read(std::make_shared<const ParsedFile>(parsed_->source.name(), patch.bytes));
        if (auto finding = edit::find_side_effect(document_, after, wishes))
            plan_.findings.push_back(std::move(*finding));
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
