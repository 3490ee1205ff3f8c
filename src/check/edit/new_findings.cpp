#include "check/edit/new_findings.hpp"

#include <map>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "expand/tree.hpp"
#include "extkit/check/session.hpp"
#include "workspace/store.hpp"

namespace extkit::edit {
namespace {

/// Takes out of both lists the findings that have a partner with the same key in the other.
template <typename Key>
void drop_pairs(std::vector<Finding>& before, std::vector<Finding>& after, Key detail_of) {
    const auto key_of = [&](const Finding& finding) {
        return concat(
            {finding.rule, "\n", to_string(finding.severity), "\n", finding.location.file, "\n", detail_of(finding)});
    };
    std::map<std::string, std::size_t> unpaired;
    std::map<std::string, std::size_t> paired;
    for (const Finding& finding : before) ++unpaired[key_of(finding)];
    const auto take = [](std::size_t& count) { return count > 0 && count-- > 0; };
    std::erase_if(after, [&](const Finding& finding) {
        const std::string key = key_of(finding);
        return take(unpaired[key]) && ++paired[key] > 0;
    });
    std::erase_if(before, [&](const Finding& finding) { return take(paired[key_of(finding)]); });
}

}  // namespace

std::vector<Finding> new_findings(Workspace scratch, std::span<const TextChange> changes, CheckOptions options,
                                  bool whole_mod) {
    std::set<std::string> paths;
    for (const TextChange& change : changes) {
        scratch.set_text(change.path, change.before);
        paths.insert(change.path);
    }
    const detail::Store& store = detail::Access::store(scratch);
    if (whole_mod && store.is_game_tree()) {
        for (const File* file : store.files("res:/")) {
            if (file->layer + 1 == store.layer_count()) paths.insert(detail::Store::path_of(*file));
        }
    }
    options.each_place = true;
    CheckSession session(scratch, {paths.begin(), paths.end()}, std::move(options));
    const std::size_t count = paths.size();
    for (const TextChange& change : changes) {
        for (std::string& root : session.roots(change.path)) paths.insert(std::move(root));
    }
    if (paths.size() > count) session.set_paths({paths.begin(), paths.end()});

    std::vector<Finding> before = session.run().findings;
    for (const TextChange& change : changes) session.set_text(change.path, change.after);
    std::vector<Finding> after = session.run().findings;
    std::erase_if(after, [](const Finding& finding) { return finding.severity == Severity::note; });

    // Edits move lines, so a finding is known by its words and the text of its line, and then by either.
    drop_pairs(before, after, [](const Finding& each) { return each.message + '\n' + each.location.excerpt; });
    drop_pairs(before, after, [](const Finding& each) { return each.message; });
    drop_pairs(before, after, [](const Finding& each) { return each.location.excerpt; });
    return after;
}

}  // namespace extkit::edit
