#include <algorithm>
#include <set>
#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/rules/editing.hpp"
#include "document/edit/planner.hpp"
#include "expand/tree.hpp"

namespace extkit {
namespace {

EditPlan refused_edit(const Rule& rule, std::string_view path, std::string message) {
    return {.findings = {make_finding(rule, {.file = to_utf8(path)}, std::move(message))}};
}

std::string problem_with_request(const Query& query, const ValueEdit& edit) {
    return query.ok() ? edit::problem_with(edit) : "the query is wrong: " + query.error();
}

bool is_path_on_disk(std::string_view path) {
    return !path.starts_with("res:");
}

/// Whether a file may have something to change. One that cannot be read may, so that it is reported.
bool may_have_match(const detail::Store& store, const File& file, const Query& query) {
    const detail::OpenedFile opened = store.open_once(file);
    if (!opened.parsed) return true;
    const Document document =
        expand_unworded(store, {.file = &file, .parsed = opened.parsed, .flags = store.options().flags});
    return !query.find(document.root()).empty();
}

}  // namespace

std::string ValueEdit::error() const {
    return edit::problem_with(*this);
}

EditPlan plan_edit(const Workspace& workspace, std::string_view path, const Query& query, const ValueEdit& edit) {
    if (std::string problem = problem_with_request(query, edit); !problem.empty())
        return refused_edit(editing_rule("bad-edit"), path, std::move(problem));
    const detail::Store& store = detail::Access::store(workspace);
    const File* const file = store.find(path);
    if (file == nullptr) return {.findings = workspace.read(path).findings()};

    edit::Planner planner(store);
    if (edit::EditedRoot* const root = planner.add_root(*file, is_path_on_disk(path))) {
        const Document& document = root->document;
        root->matches = query.find(document.root());
        if (root->matches.empty()) {
            planner.findings() = document.findings();
            planner.findings().push_back(make_finding(editing_rule("no-match"), {.file = document.file()},
                                                      "nothing matches: " + query.explain_miss(document.root())));
        } else {
            root->requests = edit::value_changes_for(document, root->matches, edit, planner.findings());
        }
    }
    return planner.finish(edit.shared, edit.into);
}

EditPlan plan_edits(const Workspace& workspace, const std::vector<std::string>& paths, const Query& query,
                    const ValueEdit& edit) {
    const std::string first = paths.empty() ? "" : paths.front();
    if (std::string problem = problem_with_request(query, edit); !problem.empty())
        return refused_edit(editing_rule("bad-edit"), first, std::move(problem));
    const detail::Store& store = detail::Access::store(workspace);
    edit::Planner planner(store);
    std::vector<Finding>& findings = planner.findings();
    std::vector<Finding> misses;
    std::set<const File*> seen;
    bool applies = false;
    for (const std::string& path : paths) {
        const std::vector<const File*> files = store.files(path);
        if (files.empty()) return refused_edit(editing_rule("no-match"), path, "there is no file to change here");
        for (const File* file : files) {
            if (!seen.insert(file).second || !may_have_match(store, *file, query)) continue;
            edit::EditedRoot* const root = planner.add_root(*file, is_path_on_disk(path));
            if (root != nullptr) root->matches = query.find(root->document.root());
            if (root == nullptr || root->matches.empty()) continue;
            root->requests = edit::value_changes_for(root->document, root->matches, edit, findings);
            // A file without the column is skipped, as a block without it is.
            if (!findings.empty() && findings.back().rule == editing_rule("no-match").name) {
                misses = {std::move(findings.back())};
                findings.pop_back();
            } else {
                applies = true;
            }
        }
    }
    if (applies || has_errors(findings)) return planner.finish(edit.shared, edit.into);
    if (!misses.empty()) return {.findings = std::move(misses)};
    return refused_edit(editing_rule("no-match"), first, "nothing matches in " + counted(seen.size(), "file"));
}

}  // namespace extkit
