#include "document/blocks/block_verifier.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "diagnostics/rules/editing.hpp"
#include "document/edit/origin_chain.hpp"
#include "document/edit/verifier.hpp"
#include "document/flag_rounds.hpp"
#include "document/walk.hpp"

namespace extkit::edit {
namespace {

/// The ends of ranges by their starts, for each file by its name.
using TouchedRanges = std::map<std::string, std::map<std::size_t, std::size_t>>;

bool is_touched(const TouchedRanges& touched, const std::string& file, std::size_t offset) {
    const auto ranges = touched.find(file);
    if (ranges == touched.end()) return false;
    const auto later = ranges->second.upper_bound(offset);
    return later != ranges->second.begin() && offset < std::prev(later)->second;
}

/// The nodes that owe nothing to the touched text, each with its depth.
std::vector<std::pair<Node, std::size_t>> untouched_nodes(const Document& document, const TouchedRanges& touched) {
    std::vector<std::pair<Node, std::size_t>> nodes;
    const auto is_in_range = [&](const detail::Provenance& place) {
        return is_touched(touched, place.file->source.name(), place.offset);
    };
    walk_in_order(
        document.root(),
        [&](Node node, std::size_t depth) {
            if (std::ranges::none_of(origin_chain(node), is_in_range)) nodes.emplace_back(node, depth);
        },
        [](Node) {});
    return nodes;
}

/// An error in the new text is new. Elsewhere, it is new if there is one more of its rule.
const Finding* new_reading_error(const Document& before, const Document& after, const TouchedRanges& added) {
    std::map<std::string, std::size_t> known;
    for (const Finding& finding : before.findings()) ++known[finding.rule];
    for (const Finding& finding : after.findings()) {
        if (finding.severity != Severity::error) continue;
        if (is_touched(added, finding.location.file, finding.location.offset) || known[finding.rule]-- == 0)
            return &finding;
    }
    return nullptr;
}

Node first_other_change(const Document& before, const TouchedRanges& removed, const Document& after,
                        const TouchedRanges& added) {
    const auto was = untouched_nodes(before, removed);
    const auto is = untouched_nodes(after, added);
    const auto [old_node, new_node] = std::ranges::mismatch(was, is, [](const auto& a, const auto& b) {
        return a.second == b.second && expanded_text(a.first) == expanded_text(b.first);
    });
    return old_node != was.end() ? old_node->first : new_node != is.end() ? new_node->first : Node();
}

}  // namespace

void verify_block_edit(const detail::Store& store, const EditedRoot& root, std::span<const Patch> patches,
                       std::vector<Finding>& findings) {
    TouchedRanges removed;
    TouchedRanges added;
    StandIns texts;
    std::vector<const File*> files = detail::Access::tree(root.document).included;
    files.push_back(root.file);
    for (const Patch& patch : patches) {
        const std::string& name = patch.file->source.name();
        std::size_t shift = 0;
        for (const Edit& edit : patch.edits) {
            removed[name][edit.offset] = edit.offset + edit.length;
            added[name][edit.offset + shift] = edit.offset + shift + edit.replacement.size();
            shift += edit.replacement.size() - edit.length;
        }
        const auto file =
            std::ranges::find_if(files, [&](const File* each) { return store.open(*each).parsed.get() == patch.file; });
        if (file != files.end()) texts[*file] = std::make_shared<const ParsedFile>(name, patch.bytes);
    }

    FlagRounds rounds(store.options().flags);
    while (rounds.next()) {
        const Document before =
            rounds.is_first() ? root.document : read_root(store, *root.file, root.parsed, rounds.flags());
        const Document after = read_root(store, *root.file, root.parsed, rounds.flags(), &texts);
        if (const Finding* error = new_reading_error(before, after, added)) {
            findings.push_back(*error);
            findings.back().fix.reset();
        } else if (const Node other = first_other_change(before, removed, after, added)) {
            findings.push_back(make_finding(editing_rule("bad-edit"), other.location(),
                                            "the edit would change this too, which lies outside its blocks"));
            findings.back().notes = other.trace();
        } else {
            rounds.learn(before);
            rounds.learn(after);
            continue;
        }
        if (!rounds.is_first()) findings.back().message += ", " + with_flags(rounds.flags());
        return;
    }
    if (!rounds.untried().empty()) {
        findings.push_back(make_finding(editing_rule("unverified-edit"), {.file = root.document.file()},
                                        "the edit was not verified under " + rounds.untried()));
    }
}

}  // namespace extkit::edit
