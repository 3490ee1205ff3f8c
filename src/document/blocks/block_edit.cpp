#include "document/blocks/block_edit.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "diagnostics/apply_edits.hpp"
#include "diagnostics/rules/editing.hpp"
#include "document/blocks/block_verifier.hpp"
#include "document/blocks/splices.hpp"
#include "expand/tree.hpp"
#include "extkit/report/document.hpp"

namespace extkit::edit {
namespace {

/// The game forgives a `}` too many at the end of a file, and reads nothing after it.
std::size_t top_level_tokens(const EditedRoot& root) {
    const RawVector<Token>& tokens = root.parsed->syntax.tokens;
    std::size_t count = tokens.size();
    const auto is_reported = [&](const Finding& finding) {
        return finding.location.file == root.document.file() && finding.location.offset == tokens[count - 1].offset;
    };
    for (std::size_t kept = count; count > 0; --count) {
        if (tokens[count - 1].kind != Token::Kind::close_block || tokens[count - 1].partner != Token::none) return kept;
        if (std::ranges::any_of(root.document.findings(), is_reported)) kept = count - 1;
    }
    return 0;
}

class BlockPatcher {
public:
    BlockPatcher(const EditedRoot& root, const BlockEdit& edit, const Snippet& text, EditPlan& plan)
        : root_(root), edit_(edit), text_(text), plan_(plan) {}

    void add(const QueryMatch& match) {
        if (match.block.id() == 0) {
            if (edit_.kind != BlockEdit::Kind::inside) return refuse(match, "is no block; name one by a query");
            return keep(match, *root_.parsed, splicer(*root_.parsed).at_end(top_level_tokens(root_), text_));
        }
        // A block goes with the one that holds it.
        if (removes() && match.block.id() < removed_end_) return;
        removed_end_ = detail::Access::data(match.block).end;

        const detail::Provenance place = detail::place_of(match.block);
        if (place.owner != 0 && !edit_.shared) return refuse_shared(match, place);
        const RawVector<Token>& tokens = place.file->syntax.tokens;
        const auto opener = std::ranges::lower_bound(tokens, place.offset, {}, &Token::offset);
        if (place.from_argument || opener == tokens.end() || opener->offset != place.offset)
            return refuse(match, "is part of a macro's argument; replace the block that holds the call");
        if (opener->partner == Token::none) return refuse(match, "is opened in one text and closed in another");
        keep(match, *place.file, splice_for(splicer(*place.file), static_cast<std::size_t>(opener - tokens.begin())));
    }

    std::vector<Patch> finish() {
        std::vector<Patch> patches;
        for (auto& [name, file] : files_) {
            Patch& patch = patches.emplace_back(Patch{.file = file.parsed});
            for (auto& [offset, edit] : file.edits) {
                // Neighbours that are removed may both claim the blanks between them.
                Edit* const last = patch.edits.empty() ? nullptr : &patch.edits.back();
                if (last != nullptr && offset < last->offset + last->length) {
                    last->length = std::max(last->length, offset + edit.length - last->offset);
                } else {
                    patch.edits.push_back(std::move(edit));
                }
            }
            patch.bytes = apply_edits(file.parsed->source.bytes(), patch.edits).value();
        }
        return patches;
    }

private:
    static constexpr const Rule& bad_edit = editing_rule("bad-edit");

    struct FileSplices {
        explicit FileSplices(const ParsedFile& file) : parsed(&file), splicer(file.syntax) {}

        const ParsedFile* parsed;
        Splicer splicer;
        std::multimap<std::uint32_t, Edit> edits;
        std::set<std::uint32_t> blocks;  ///< A macro that is called twice yields two matches for one place.
    };

    [[nodiscard]] bool removes() const {
        return edit_.kind == BlockEdit::Kind::replace || edit_.kind == BlockEdit::Kind::remove;
    }

    const Splicer& splicer(const ParsedFile& file) {
        return files_.try_emplace(file.source.name(), file).first->second.splicer;
    }

    [[nodiscard]] Edit splice_for(const Splicer& file, std::size_t block) const {
        switch (edit_.kind) {
            case BlockEdit::Kind::inside: return file.inside(block, text_);
            case BlockEdit::Kind::before: return file.before(block, text_);
            case BlockEdit::Kind::after: return file.after(block, text_);
            case BlockEdit::Kind::replace: return file.replacement(block, text_);
            case BlockEdit::Kind::remove: break;
        }
        return file.removal(block);
    }

    void keep(const QueryMatch& match, const ParsedFile& file, Edit edit) {
        std::optional<std::string> bytes = encode_like(file.source.bytes(), edit.replacement);
        if (!bytes) return refuse(match, "is in a Windows-1251 file, which cannot hold " + code(trim(edit_.text)));
        edit.replacement = std::move(*bytes);
        FileSplices& splices = files_.at(file.source.name());
        const bool is_top = match.block.id() == 0;
        if (is_top || splices.blocks.insert(detail::place_of(match.block).offset).second)
            splices.edits.emplace(edit.offset, edit);
        plan_.values.push_back({.path = match.path,
                                .location = is_top ? file.source.locate(edit.offset, 0) : match.block.location(),
                                .before = removes() ? to_line(match.block) : "",
                                .after = std::string(trim(edit_.text))});
    }

    void refuse(const QueryMatch& match, const std::string& why, const Rule& rule = bad_edit) {
        if (!plan_.ok()) return;
        const bool is_top = match.block.id() == 0;
        plan_.findings.push_back(make_finding(rule,
                                              is_top ? Location{.file = root_.document.file()} : match.block.location(),
                                              (is_top ? "the top level" : code(match.path)) + ' ' + why));
        if (!is_top) plan_.findings.back().notes = match.block.trace();
    }

    void refuse_shared(const QueryMatch& match, const detail::Provenance& place) {
        const detail::Tree& tree = *detail::Access::tree(match.block);
        const detail::Frame& owner = tree.frames[place.owner];
        const char* const home = owner.kind == detail::Frame::Kind::macro ? "the macro " : "the included file ";
        refuse(match, concat({"is written in ", home, code(tree.name_of(owner))}), editing_rule("shared-value"));
    }

    const EditedRoot& root_;
    const BlockEdit& edit_;
    const Snippet& text_;
    EditPlan& plan_;
    std::map<std::string, FileSplices> files_;
    std::uint32_t removed_end_ = 0;
};

}  // namespace

std::vector<Patch> patches_for(const detail::Store& store, const EditedRoot& root, const BlockEdit& edit,
                               EditPlan& plan) {
    const Snippet text(edit.text);
    if (edit.kind != BlockEdit::Kind::remove && !text.errors().empty()) {
        plan.findings.insert(plan.findings.end(), text.errors().begin(), text.errors().end());
        return {};
    }
    BlockPatcher patcher(root, edit, text, plan);
    for (const QueryMatch& match : root.matches) patcher.add(match);
    if (!plan.ok()) return {};
    std::vector<Patch> patches = patcher.finish();
    verify_block_edit(store, root, patches, plan.findings);
    return patches;
}

}  // namespace extkit::edit
