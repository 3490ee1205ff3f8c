#include "extkit/document/query.hpp"

#include <algorithm>
#include <string>

#include "base/encoding.hpp"
#include "extkit/document/compare.hpp"
#include "extkit/document/edit.hpp"
#include "fuzz/targets/support.hpp"
#include "fuzz/targets/targets.hpp"

namespace extkit::fuzz {
namespace {

void require_own_paths(std::span<const QueryMatch> matches, Node top) {
    for (const QueryMatch& match : matches.first(std::min<std::size_t>(matches.size(), 8))) {
        const std::vector<QueryMatch> again = Query(match.path).find(top);
        require(again.size() == 1 && again.front().block == match.block, "the path of a match finds it and no other");
    }
}

void require_valid_edit(const Workspace& workspace, const Query& query, const ValueEdit& edit) {
    const Document before = workspace.read("res:/a.ext");
    const EditPlan plan = plan_edit(workspace, "res:/a.ext", query, edit);
    require_printable(plan.findings);
    require(plan.ok() || plan.files.empty(), "a refused edit changes nothing");
    for (const ChangedFile& file : plan.files)
        require(!before.ok() || read_small(file.after).ok(), "an edit does not break a valid file");
}

}  // namespace

void fuzz_query(std::string_view input) {
    const std::string_view line = input.substr(0, input.find('\n'));
    const Query query(line);
    require(is_utf8(query.error()), "a query's error is UTF-8");

    const Workspace workspace({memory_files({{"a.ext", std::string(input.substr(line.size()))}})}, small_limits());
    const Document document = workspace.read("res:/a.ext");
    const std::vector<QueryMatch> matches = query.find(document.root());
    require(query.ok() || matches.empty(), "a bad query finds nothing");
    require_own_paths(matches, document.root());
    require(compare(document.root(), document.root()).empty(), "a document does not differ from itself");
    if (matches.empty()) return require(is_utf8(query.explain_miss(document.root())), "a miss is explained in UTF-8");

    for (const Difference& difference : compare(matches.front().block, matches.back().block))
        require(is_utf8(difference.path), "a path is UTF-8");
    require_valid_edit(workspace, query, {.values = {"1.5", "two words"}, .shared = true});
    require_valid_edit(workspace, query, {.column = "1", .times = 0.9});
}

}  // namespace extkit::fuzz
