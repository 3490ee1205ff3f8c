// One argument of a macro can stand for several things, so an edit of it is tried out before it is trusted.

#include <algorithm>
#include <map>
#include <mutex>
#include <unordered_set>

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "check/jobs/namesakes.hpp"
#include "check/jobs/readings.hpp"
#include "check/jobs/references.hpp"
#include "check/jobs/rename_draft.hpp"
#include "check/rules/topics.hpp"
#include "expand/tree.hpp"

namespace extkit {
namespace {

/// One reading of a root with the names that it has.
struct NamedReading {
    Document document;
    RootSymbols symbols;
    std::unordered_set<std::uint32_t> naming_blocks;  ///< Those that the schema finds names in.
};

bool yields_names(const Shape* shape) {
    return shape != nullptr && (!shape->bindings.empty() || !shape->checks.empty() || shape->variants != nullptr);
}

void collect_names(CheckRun& run, const File& root, NamedReading& reading) {
    const detail::Tree& tree = detail::Access::tree(reading.document);
    const FileKind* kind = run.schema().kind_of_file(root.path);
    reading.symbols.file = &root;
    if (kind == nullptr) return;
    SymbolWriter writer(reading.symbols, tree.files.front()->shared_source);
    Reader reader(reading.document);
    CheckContext context{reader, run, root, root.path, tree.is_fragment, tree.incomplete, kind, false, &writer};
    check_topics(context);
    const auto note = [&](Node block, const KeyMatch& match) {
        if (yields_names(match.shape())) reading.naming_blocks.insert(block.id());
    };
    Walk(reader, *kind, {.reports = false, .on_block = note}).run();
}

class RenameVerifier {
public:
    RenameVerifier(Checker& checker, RenameDraft& draft) : checker_(checker), draft_(draft) {
        for (const auto& [file, edits] : draft.edited)
            stand_ins_[file] = std::make_shared<const ParsedFile>(file->display_name(), edits.after);
    }

    void verify(const File& root) {
        std::vector<Document> before;
        for_each_reading(checker_, root, {}, [&](const Document& document) { before.push_back(document); });
        std::size_t round = 0;
        for_each_reading(checker_, root, {.stand_ins = &stand_ins_}, [&](const Document& document) {
            if (round < before.size()) compare_readings(root, {std::exchange(before[round++], {})}, {document});
        });
    }

    /// Includes must go on finding their files, which have not moved yet.
    [[nodiscard]] bool moves_included_files() const {
        return std::ranges::any_of(draft_.moved, [&](const auto& entry) {
            return !checker_.index().includers(entry.first).empty() && draft_.names.front().kind == file_kind;
        });
    }

private:
    void refuse(Location location, std::vector<Note> trace, std::string message) {
        const std::lock_guard lock(mutex_);
        draft_
            .refuse(std::move(location), std::move(message),
                    "this text stands for more than the name; give each use an argument of its own")
            .notes = std::move(trace);
    }

    [[nodiscard]] bool is_planned(const NameKind& kind, std::string_view before, std::string_view after) const {
        return std::ranges::any_of(draft_.names, [&](const RenamedName& name) {
            if (kind.matches_tags) return name.kind == kind.name;
            const bool is_same_kind = name.kind == kind.name || (name.kind == file_kind && kind.is_path());
            return is_same_kind && same_name(name.before, before) && same_name(name.after, after);
        });
    }

    /// A card uses the icon and the text that are named after it, which need not exist.
    [[nodiscard]] bool follows_a_name(const Symbol& use, std::string_view before, std::string_view after) const {
        return !use.declares() && std::ranges::any_of(draft_.names, [&](const RenamedName& name) {
            const NameKind* kind = checker_.shared().schema().name_kind(name.kind);
            return kind != nullptr && is_namesake(*kind, lower(name.before), use.kind(), before) &&
                   is_namesake(*kind, lower(name.after), use.kind(), after);
        });
    }

    void compare_symbols(const RootSymbols& before, const RootSymbols& after) {
        for (std::size_t i = 0; i < std::min(before.all().size(), after.all().size()); ++i) {
            const Symbol& was = before.all()[i];
            const Symbol& is = after.all()[i];
            if (was.binding != is.binding) break;
            if (before.name(was) == after.name(is) || was.kind().is_internal ||
                is_planned(was.kind(), before.name(was), after.name(is)))
                continue;
            if (follows_a_name(was, before.key(was), after.key(is))) continue;
            std::vector<Note> trace;
            append_trace(trace, was.trace);
            refuse(before.place(was).location(), std::move(trace),
                   fmt::format("the {} {} would become {} too", was.kind().name, code(before.name(was)),
                               code(after.name(is))));
        }
    }

    void compare_readings(const File& root, NamedReading before, NamedReading after) {
        const detail::Tree& old_tree = detail::Access::tree(before.document);
        const detail::Tree& new_tree = detail::Access::tree(after.document);
        if (old_tree.nodes.size() != new_tree.nodes.size() ||
            new_tree.diagnostics.size() > old_tree.diagnostics.size()) {
            const Location place = new_tree.diagnostics.size() > old_tree.diagnostics.size()
                                       ? new_tree.diagnostics.back().place.location()
                                       : Location{.file = root.display_name()};
            const std::lock_guard lock(mutex_);
            draft_.refuse(place, "with the new name, this text would be read in another way",
                          "choose a name of letters, digits and `_`");
            return;
        }
        collect_names(checker_.shared(), root, before);
        collect_names(checker_.shared(), root, after);
        compare_symbols(before.symbols, after.symbols);

        std::vector<std::uint32_t> open = {0};
        for (std::uint32_t id = 1; id < old_tree.nodes.size(); ++id) {
            while (old_tree.after(open.back()) <= id) open.pop_back();
            const detail::NodeData& node = old_tree.nodes[id];
            if (node.kind() == Node::Kind::block) open.push_back(id);
            if (old_tree.spelling(node) == new_tree.spelling(new_tree.nodes[id]) ||
                before.naming_blocks.contains(open.back()))
                continue;
            // Text that is edited where it stands is a name in some root, and a disabled block changes nothing.
            const Node value = before.document.node(id);
            const auto is_disabled = [&](std::uint32_t block) { return before.document.node(block).disabled(); };
            if (!old_tree.place(node).from_argument || std::ranges::any_of(open, is_disabled)) continue;
            refuse(value.location(), value.trace(),
                   fmt::format("{} in {} would become {} too", code(value.text()),
                               code(before.document.node(open.back()).key()), code(after.document.node(id).text())));
        }
    }

    Checker& checker_;
    RenameDraft& draft_;
    StandIns stand_ins_;
    std::mutex mutex_;
};

}  // namespace

void verify_rename(Checker& checker, RenameDraft& draft) {
    RenameVerifier verifier(checker, draft);
    if (verifier.moves_included_files()) return;
    std::vector<const File*> edited;
    for (const auto& [file, edits] : draft.edited) {
        if (!has_own_reader(checker.shared().schema(), *file)) edited.push_back(file);
    }
    const std::vector<const File*> roots = roots_reaching(checker.index(), edited);
    for_each_parallel(roots.size(), checker.shared().options().threads,
                      [&](std::size_t i) { verifier.verify(*roots[i]); });
}

}  // namespace extkit
