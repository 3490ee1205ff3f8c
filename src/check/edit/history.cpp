#include "check/edit/history.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>

#include "document/edit/origin_chain.hpp"

namespace extkit::edit {

void History::record(const std::string& file, std::string_view before, const std::vector<Edit>& edits) {
    Step& step = steps_[file].emplace_back(Step{.hash = std::hash<std::string_view>()(before)});
    for (const Edit& edit : edits) step.moves.push_back({edit.offset, edit.length, edit.replacement.size()});
}

/// Where `offset` of the text `bytes` is after all later steps.
std::optional<std::size_t> History::follow(const std::string& file, std::string_view bytes, std::size_t offset) const {
    const auto known = steps_.find(file);
    if (known == steps_.end()) return std::nullopt;
    const std::vector<Step>& steps = known->second;
    const auto first =
        std::ranges::find(steps.rbegin(), steps.rend(), std::hash<std::string_view>()(bytes), &Step::hash);
    if (first == steps.rend()) return std::nullopt;
    for (auto step = first.base() - 1; step != steps.end(); ++step) {
        const std::size_t old = offset;
        for (const Move& move : step->moves) {
            if (move.offset > old) break;
            if (old < move.offset + move.removed) return std::nullopt;
            offset += move.added - move.removed;
        }
    }
    return offset;
}

Node History::find_again(Node block, const Document& now) const {
    const detail::Tree& tree = detail::Access::tree(now);
    if (detail::Access::tree(block)->name != tree.name) return {};
    if (block.id() == 0) return now.root();

    std::vector<detail::Provenance> wanted = origin_chain(block);
    for (detail::Provenance& place : wanted) {
        const SourceFile& old = place.file->source;
        const auto file =
            std::ranges::find_if(tree.files, [&](const auto& each) { return each->source.name() == old.name(); });
        if (file == tree.files.end()) return {};
        place.file = file->get();
        if (place.file->source.bytes() == old.bytes()) continue;
        const std::optional<std::size_t> offset = follow(old.name(), old.bytes(), place.offset);
        if (!offset) return {};
        place.offset = static_cast<std::uint32_t>(*offset);
    }
    const auto same_place = [](const detail::Provenance& a, const detail::Provenance& b) {
        return a.offset == b.offset && a.file->source.name() == b.file->source.name();
    };
    for (std::uint32_t id = 1; id < tree.nodes.size(); ++id) {
        if (tree.nodes[id].kind() != Node::Kind::block || !same_place(tree.place(tree.nodes[id]), wanted.front()))
            continue;
        if (std::ranges::equal(origin_chain(now.node(id)), wanted, same_place)) return now.node(id);
    }
    return {};
}

}  // namespace extkit::edit
