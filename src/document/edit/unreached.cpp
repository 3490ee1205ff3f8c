#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "expand/tree.hpp"
#include "extkit/document/edit.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// A path without its `#2`s, which a block shares with those that override it.
std::string without_positions(std::string_view path) {
    std::string text;
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (path[i] != '#') {
            text += path[i];
        } else {
            while (i + 1 < path.size() && is_digit(path[i + 1])) ++i;
        }
    }
    return text;
}

/// The matches with values that no later block overrides, in document order.
std::vector<Node> blocks_in_force(const Query& query, const Document& unit) {
    std::map<std::string, Node> last;
    for (const QueryMatch& match : query.find(unit.root())) {
        if (!match.block.values().empty()) last.insert_or_assign(without_positions(match.path), match.block);
    }
    std::vector<Node> blocks;
    blocks.reserve(last.size());
    for (const auto& [path, block] : last) blocks.push_back(block);
    std::ranges::sort(blocks, {}, &Node::id);
    return blocks;
}

class Census {
public:
    Census(const Query& query, const EditPlan& plan) : anywhere_("**/" + query.text()) {
        for (const ChangedFile& file : plan.files) edited_.insert(file.source);
    }

    /// A template stands in for its units only if none of them is in the layers.
    void add(const Document& unit, bool is_template) {
        for (const Node block : blocks_in_force(anywhere_, unit)) {
            if (is_reached(block)) continue;
            const auto [entry, is_new] = by_file_.try_emplace(detail::place_of(block).file->source.name());
            std::vector<std::string>& units = entry->second.units;
            if (is_new) entry->second.location = block.location();
            if (is_new || (!is_template && units.back() != unit.file())) units.push_back(unit.file());
        }
    }

    std::vector<Unreached> finish() {
        std::vector<Unreached> groups;
        groups.reserve(by_file_.size());
        for (auto& [file, group] : by_file_) groups.push_back(std::move(group));
        return groups;
    }

private:
    [[nodiscard]] bool is_reached(Node block) const {
        const NodeRange values = block.values();
        return std::any_of(values.begin(), values.end(), [this](Node value) {
            return edited_.contains(detail::place_of(value).file->source.name());
        });
    }

    Query anywhere_;
    std::set<std::string> edited_;
    std::map<std::string, Unreached> by_file_;
};

}  // namespace

std::vector<Unreached> find_unreached(const Workspace& workspace, const Query& query, const EditPlan& plan) {
    const auto is_includable = [](const ChangedFile& file) { return is_fragment_file(lower(file.source)); };
    if (std::ranges::none_of(plan.files, is_includable)) return {};
    Census census(query, plan);
    for (const std::string& path : workspace.files("res:/entity")) {
        if (same_name(extension_of(path), "def")) census.add(workspace.read(path), false);
    }
    for (const std::string& path : workspace.files("res:/properties")) {
        if (same_name(extension_of(path), "ext")) census.add(workspace.read(path), true);
    }
    return census.finish();
}

}  // namespace extkit
