#include "extkit/check/edit_session.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "base/encoding.hpp"
#include "check/edit/new_findings.hpp"
#include "check/edit/selecting.hpp"
#include "diagnostics/apply_edits.hpp"
#include "diagnostics/rules/editing.hpp"
#include "document/blocks/block_edit.hpp"
#include "expand/tree.hpp"

namespace extkit {
namespace {

using SessionChanges = Loaded<std::vector<ChangedValue>>;

/// The spelling that `ValueEdit` takes for a value in the place of `old`.
std::string spelling_over(const Literal& value, Node old) {
    const std::string_view spelling = value.spelling();
    if (value.kind() != Node::Kind::string || old.kind() != Node::Kind::word) return std::string(spelling);
    const Literal word = Literal::word(spelling.substr(1, spelling.size() - 2));
    return std::string(word.kind() == Node::Kind::word ? word.spelling() : spelling);
}

void request_values(edit::EditedRoot& root, std::optional<std::size_t> index, const std::vector<Literal>& values,
                    std::vector<Finding>& findings) {
    const auto refuse = [&](std::string why) {
        findings.push_back(
            make_finding(editing_rule("bad-edit"), root.matches.front().block.location(), std::move(why)));
    };
    if (root.matches.front().block.id() == 0 && !index) return refuse("the top level is no block; name one by a query");
    if (values.empty()) return refuse("no new value is given; replace the block to leave it without any");
    if (index && values.size() > 1) return refuse("the node is one value, and takes one");
    for (const Literal& value : values) {
        if (!value.ok()) return refuse(std::string(value.error()));
    }
    ValueEdit edit = {.column = index ? std::to_string(*index + 1) : ""};
    for (std::size_t i = 0; i < values.size(); ++i) {
        // A string stays one if any of the blocks has no word there.
        const auto old = [&](const QueryMatch& match) { return match.block.value(index.value_or(i)); };
        const auto other = std::ranges::find_if(
            root.matches, [&](const QueryMatch& match) { return old(match).kind() != Node::Kind::word; });
        edit.values.push_back(
            spelling_over(values[i], old(other != root.matches.end() ? *other : root.matches.front())));
    }
    root.requests = edit::value_changes_for(root.document, root.matches, edit, findings);
}

}  // namespace

struct EditSession::State {
    struct EditedFile {
        edit::TextChange text;  ///< From the text that the session found, which may have been staged.
        std::string target;
        std::optional<std::string> on_disk;
    };

    State(const Workspace& given, EditOptions chosen)
        : workspace(detail::Access::workspace(detail::Access::store(given).fork())), options(std::move(chosen)) {
        for (const File* file : store().staged_files()) {
            FileSystem::Contents saved = file->source->read(file->source_path, store().options().limits.file_bytes);
            beneath_staged[detail::Store::path_of(*file)] =
                saved.error.empty() ? std::optional(std::move(saved.bytes)) : std::nullopt;
        }
    }

    [[nodiscard]] const detail::Store& store() const { return detail::Access::store(workspace); }

    /// `request` is called as `request(planner, root, index)` if there are matches, and gives the plan.
    template <typename Request>
    SessionChanges apply(std::string_view path, const Selection& selection, Request request) {
        const File* const file = store().find(path);
        if (file == nullptr) return {.findings = workspace.read(path).findings()};
        edit::Planner planner(store());
        edit::EditedRoot* const root = planner.add_root(*file, !path.starts_with("res:"));
        std::optional<std::size_t> index;
        if (root != nullptr && selection.is_node_) {
            index = edit::select_by_node(*root, selection.node_, history, planner.findings());
        } else if (root != nullptr) {
            edit::select_by_query(*root, selection.query_, planner.findings());
        }
        if (root == nullptr || root->matches.empty()) return {.findings = std::move(planner.findings())};

        EditPlan plan = request(planner, *root, index);
        std::vector<edit::PatchedFile> patched = planner.patched();
        for (std::size_t i = 0; i < plan.files.size(); ++i) {
            const char* problem = nullptr;
            if (!keep_encoding(plan.files[i], patched[i].edits)) {
                problem = "the file is in Windows-1251, which cannot hold the new text";
            } else if (comes_to_pass_for_utf8(plan.files[i])) {
                problem = "the file is in Windows-1251, and after this edit its letters would be read as UTF-8";
            }
            if (problem != nullptr)
                return {.findings = {make_finding(editing_rule("bad-edit"), {.file = plan.files[i].source}, problem)}};
        }
        for (std::size_t i = 0; i < plan.files.size(); ++i) stage(plan.files[i], patched[i]);
        for (EditEffect& effect : plan.effects) plan.values.push_back(std::move(effect.value));
        return {std::move(plan.values), std::move(plan.findings)};
    }

    SessionChanges apply_to_blocks(std::string_view path, const Selection& selection, edit::BlockEdit::Kind kind,
                                   std::string_view text) {
        return apply(
            path, selection, [&](edit::Planner& planner, edit::EditedRoot& root, std::optional<std::size_t> index) {
                if (index) {
                    return EditPlan{.findings = {make_finding(editing_rule("bad-edit"), selection.node_.location(),
                                                              "the node is a value, and this edit takes a block")}};
                }
                if (kind == edit::BlockEdit::Kind::replace || kind == edit::BlockEdit::Kind::remove)
                    may_drop_names = true;
                EditPlan plan;
                std::vector<edit::Patch> patches = edit::patches_for(store(), root, {kind, text, options.shared}, plan);
                return planner.finish_with(std::move(plan), std::move(patches), options.into);
            });
    }

    /// Earlier edits may have removed all that showed the encoding, and this one was then made in UTF-8.
    bool keep_encoding(ChangedFile& change, std::vector<Edit>& edits) const {
        const auto edited = files.find(change.source);
        if (edited == files.end() || ascii_length(change.before) < change.before.size()) return true;
        for (Edit& edit : edits) {
            std::optional<std::string> bytes = encode_like(edited->second.text.before, edit.replacement);
            if (!bytes) return false;
            edit.replacement = std::move(*bytes);
        }
        change.after = apply_edits(change.before, edits).value();
        return true;
    }

    [[nodiscard]] bool comes_to_pass_for_utf8(const ChangedFile& change) const {
        const auto edited = files.find(change.source);
        return !is_utf8(edited != files.end() ? edited->second.text.before : change.before) && is_utf8(change.after) &&
               ascii_length(change.after) < change.after.size();
    }

    void stage(ChangedFile& change, const edit::PatchedFile& patched) {
        const auto [entry, is_new] = files.try_emplace(change.source);
        EditedFile& edited = entry->second;
        if (is_new) {
            edited = {{detail::Store::path_of(*patched.file), change.before, {}}, change.target, change.before};
            if (auto saved = beneath_staged.extract(edited.text.path)) edited.on_disk = std::move(saved.mapped());
        }
        history.record(change.source, change.before, patched.edits);
        edited.text.after = std::move(change.after);
        workspace.set_text(edited.text.path, edited.text.after);
        checked.reset();
    }

    Workspace workspace;
    EditOptions options;
    std::map<std::string, EditedFile> files;
    /// What the disk held, when the session began, of each staged file that it has not edited.
    std::map<std::string, std::optional<std::string>> beneath_staged;
    edit::History history;
    /// Any file of the mod may use a name that an edit takes away, so then all are checked.
    bool may_drop_names = false;
    std::optional<std::vector<Finding>> checked;
};

EditSession::EditSession(const Workspace& workspace, EditOptions options)
    : state_(std::make_unique<State>(workspace, std::move(options))) {}

EditSession::EditSession(EditSession&& other) noexcept = default;
EditSession& EditSession::operator=(EditSession&& other) noexcept = default;
EditSession::~EditSession() = default;

Document EditSession::read(std::string_view path) const {
    return state_->workspace.read(path);
}

SessionChanges EditSession::set(std::string_view path, const Selection& selection, const std::vector<Literal>& values) {
    return state_->apply(path, selection,
                         [&](edit::Planner& planner, edit::EditedRoot& root, std::optional<std::size_t> index) {
                             request_values(root, index, values, planner.findings());
                             for (const edit::ValueChange& request : root.requests) {
                                 if (request.is_written() && !request.value.number()) state_->may_drop_names = true;
                             }
                             return planner.finish(state_->options.shared, state_->options.into);
                         });
}

SessionChanges EditSession::insert(std::string_view path, const Selection& selection, std::string_view text,
                                   Placement placement) {
    using Kind = edit::BlockEdit::Kind;
    const Kind kind = placement == Placement::before  ? Kind::before
                      : placement == Placement::after ? Kind::after
                                                      : Kind::inside;
    return state_->apply_to_blocks(path, selection, kind, text);
}

SessionChanges EditSession::replace(std::string_view path, const Selection& selection, std::string_view text) {
    return state_->apply_to_blocks(path, selection, edit::BlockEdit::Kind::replace, text);
}

SessionChanges EditSession::remove(std::string_view path, const Selection& selection) {
    return state_->apply_to_blocks(path, selection, edit::BlockEdit::Kind::remove, {});
}

std::vector<ChangedFile> EditSession::files() const {
    std::vector<ChangedFile> files;
    for (const auto& [name, file] : state_->files) {
        if (file.on_disk != file.text.after)
            files.push_back({name, file.target, file.on_disk.value_or(""), file.text.after});
    }
    return files;
}

std::vector<Finding> EditSession::check() {
    if (!state_->checked) {
        std::vector<edit::TextChange> changes;
        for (const auto& [name, file] : state_->files) {
            if (file.text.before != file.text.after) changes.push_back(file.text);
        }
        if (changes.empty()) return {};
        // Staged text that has no edit is not saved, so the edits must do without it.
        Workspace saved = detail::Access::workspace(state_->store().fork());
        for (const auto& [path, bytes] : state_->beneath_staged) saved.reload(path);
        state_->checked = edit::new_findings(std::move(saved), changes, state_->options.check, state_->may_drop_names);
    }
    return *state_->checked;
}

Loaded<std::vector<ChangedFile>> EditSession::commit(const std::atomic<bool>* stop) {
    std::vector<Finding> findings = check();
    if (has_errors(findings)) return {.findings = std::move(findings)};
    std::vector<ChangedFile> written = files();
    Transaction transaction;
    for (const ChangedFile& file : written) {
        if (file.target.empty()) {
            findings.push_back(make_finding(editing_rule("unwritable-file"), {.file = file.source},
                                            "cannot write the file: it is not on disk"));
            return {.findings = std::move(findings)};
        }
        if (state_->files.at(file.source).on_disk) {
            add_change(transaction, file);
        } else {
            transaction.create(file.target, file.after);
        }
    }
    for (Finding& finding : transaction.commit(stop)) findings.push_back(std::move(finding));
    if (has_errors(findings)) return {.findings = std::move(findings)};

    for (const auto& [name, file] : std::exchange(state_->files, {})) state_->workspace.reload(file.text.path);
    // A copy is a new file, which shows only when the folders are listed again.
    state_->workspace = detail::Access::workspace(state_->store().fork());
    state_->may_drop_names = false;
    state_->checked.reset();
    return {std::move(written), std::move(findings)};
}

}  // namespace extkit
