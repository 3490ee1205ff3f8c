#include "extkit/check/rename.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include <fmt/format.h>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "check/jobs/namesakes.hpp"
#include "check/jobs/readings.hpp"
#include "check/jobs/references.hpp"
#include "check/jobs/rename_draft.hpp"
#include "diagnostics/apply_edits.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// What keeps a text from being a name in any file, or nothing.
std::string problem_with_name(std::string_view name) {
    if (trim(name).empty() || trim(name) != name) return "a name cannot be empty, or start or end with a blank";
    if (!std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= '~'; }))
        return "a new name must be plain ASCII";
    if (name.starts_with('/') || name.find("..") != std::string_view::npos)
        return "a name cannot start with `/` or have `..`";
    const auto sign = name.find_first_of("\"\\%;:{}<>*?|");
    return sign == std::string_view::npos ? "" : "a name cannot have " + code(name.substr(sign, 1));
}

/// Where `tag` stands as a whole word in `text`, in any letter case.
std::size_t find_tag(std::string_view text, std::string_view tag) {
    for (const std::string_view word : split(text, " \t.\"")) {
        if (same_name(word, tag)) return static_cast<std::size_t>(word.data() - text.data());
    }
    return std::string_view::npos;
}

class RenamePlanner {
public:
    RenamePlanner(Checker& checker, std::string_view path) : checker_(checker), store_(checker.shared().store()) {
        const std::vector<const File*> files = store_.files(path, detail::Store::Kinds::all);
        chosen_.insert(files.begin(), files.end());
    }

    [[nodiscard]] RenameDraft& draft() { return draft_; }

    void rename_macro(const std::string& before, const std::string& after) {
        if (is_taken(macro_kind, after, mentions_of_macro(checker_, after), {})) return;
        const std::vector<Mention> mentions = mentions_of_macro(checker_, before);
        if (!begin(macro_kind, before, after, mentions)) return;
        for (const Mention& mention : mentions) replace_whole(mention, after);
    }

    void rename_file(const std::string& before, const std::string& after) {
        const std::vector<const File*> files = files_called(checker_, before);
        if (files.size() != 1 || after.find('/') != std::string::npos) {
            draft_.refuse({}, files.empty()      ? "there is no file " + code(before)
                              : files.size() > 1 ? fmt::format("{} files are called {}; give more of the path",
                                                               files.size(), code(before))
                                                 : "give only the file's new name; it stays in its folder");
            return;
        }
        if (const NameKind* kind = kind_declared_by(*files.front())) {
            draft_.refuse({.file = files.front()->display_name()},
                          "the name of this file is that of " + with_article(kind->name),
                          "use `extkit rename " + kind->name + "`, which changes its uses too");
            return;
        }
        draft_.names.push_back(
            {std::string(file_kind), files.front()->path, join_path(parent_of(files.front()->path), lower(after))});
        rename_with_uses(*files.front(), after);
    }

    void rename(const NameKind& kind, const std::string& before, const std::string& after, bool is_asked) {
        if (!started_.emplace(&kind, lower(before)).second) return;
        if (!kind.paths.empty() && kind.paths.front().has_wildcards() && after.find('/') != std::string::npos) {
            draft_.refuse({}, "the name of " + with_article(kind.name) + " cannot have `/`", "choose another name");
            return;
        }
        if (kind.matches_tags && !may_rename_tag(before, after)) return;
        // What is named after a name follows it everywhere, and not only below the path.
        const auto accepts = [&](const File& root) { return !is_asked || is_chosen(root); };
        const std::vector<Mention> mentions = mentions_of(checker_, kind, before, accepts);
        if (!begin(kind.name, before, after, mentions)) return;
        std::set<const File*> roots;
        for (const Mention& mention :
             kind.scope == NameKind::Scope::root ? std::span(mentions) : std::span<const Mention>()) {
            for (const File* root : roots_reaching(checker_.index(), {mention.holder})) roots.insert(root);
        }
        if (is_taken(kind.name, after, mentions_of(checker_, kind, after, accepts), roots)) return;

        for (const Mention& mention : mentions) {
            if (mention.is_file_name) {
                rename_declaring_file(kind, *mention.holder, before, after);
            } else if (!is_asked && !mention.declares && !mention.is_exact) {
                implied_.push_back(mention);
            } else if (kind.matches_tags) {
                replace_tag(mention, before, after);
            } else {
                replace_whole(mention, after);
            }
        }
        // A wreck has no wrecks of its own, and a pattern cannot go on for ever.
        constexpr std::size_t most_names = 256;
        for (const NamesakeFound& each : namesakes_of(checker_.names(), kind, lower(before))) {
            const std::string renamed = std::string(each.name).replace(each.offset, before.size(), after);
            if (each.kind == nullptr) rename_with_uses(*each.file, renamed, false);
            if (each.kind != nullptr && draft_.names.size() < most_names) rename(*each.kind, each.name, renamed, false);
        }
    }

    /// A card uses the text that is called after it without naming it. Such a use follows when its place changes.
    void check_implied_uses() {
        for (const Mention& mention : implied_) {
            if (draft_.moved.contains(mention.holder) || draft_.moved.contains(mention.root)) continue;
            if (const auto file = draft_.edited.find(mention.holder); file != draft_.edited.end()) {
                const auto edit = file->second.edits.lower_bound(mention.place.offset);
                if (edit != file->second.edits.end() && edit->first - mention.place.offset < mention.place.length)
                    continue;
            }
            if (may_change(mention)) refuse_pasted(mention);
        }
    }

private:
    bool may_rename_tag(const std::string& before, const std::string& after) {
        const auto is_tag = [](std::string_view name) { return ItemTable::tags_in(name) == std::vector{name}; };
        if (!is_tag(before) || !is_tag(after)) {
            draft_.refuse({}, "an item is renamed by one of its tags", "give the one word that is to change");
            return false;
        }
        const std::vector<const File*> named = checker_.names().item_names().find(lower(before));
        for (const File* item : checker_.names().items().find(lower(before))) {
            if (std::ranges::count(named, item) > 0) continue;
            draft_.refuse({.file = item->display_name()},
                          "this item has the tag " + code(before) + " through `tag` or `from`, and not in its name",
                          "only a tag that stands in the names of files alone can be renamed");
        }
        return draft_.obstacles.empty();
    }

    /// The kind of name that a file declares by being called so, such as an entity. Null if there is none.
    [[nodiscard]] const NameKind* kind_declared_by(const File& file) const {
        for (const NameKind& kind : checker_.shared().schema().name_kinds()) {
            const auto declares = [&](const PathPattern& pattern) { return pattern.name_in(file.path).has_value(); };
            if (!kind.is_path() && std::ranges::any_of(kind.paths, declares) &&
                (!kind.matches_tags || is_item_file(file.path)))
                return &kind;
        }
        return nullptr;
    }

    /// A root counts with the files that share its names.
    bool is_chosen(const File& root) {
        if (chosen_.contains(&root)) return true;
        if (!joined_) {
            joined_.emplace();
            std::vector<const File*> files(chosen_.begin(), chosen_.end());
            std::erase_if(files, [&](const File* file) {
                return checker_.shared().schema().kind_of_file(file->path) == nullptr;
            });
            for (const RootSymbols* each : checker_.names().roots(files)) {
                for (const RootSymbols* other :
                     each != nullptr ? checker_.names().scope_of(*each).roots : std::vector<const RootSymbols*>())
                    joined_->insert(other->file);
            }
        }
        return joined_->contains(&root);
    }

    bool begin(std::string_view kind, const std::string& before, const std::string& after,
               const std::vector<Mention>& mentions) {
        if (std::ranges::none_of(mentions, &Mention::declares)) {
            draft_.refuse(mentions.empty() ? Location() : mentions.front().place.location(),
                          fmt::format("nothing declares {} {}", with_article(kind), code(before)),
                          "`extkit refs` shows the kinds that a name has");
            return false;
        }
        draft_.names.push_back({std::string(kind), before, after});
        return true;
    }

    /// With `roots`, only a declaration that one of them sees takes the name.
    bool is_taken(std::string_view kind, const std::string& name, const std::vector<Mention>& mentions,
                  const std::set<const File*>& roots) {
        const auto sees = [&](const File* root) {
            const RootSymbols* symbols = checker_.names().root(*root);
            return roots.contains(root) ||
                   (symbols != nullptr &&
                    std::ranges::any_of(checker_.names().scope_of(*symbols).roots,
                                        [&](const RootSymbols* each) { return roots.contains(each->file); }));
        };
        for (const Mention& mention : mentions) {
            if (!mention.declares ||
                (!roots.empty() && std::ranges::none_of(roots_reaching(checker_.index(), {mention.holder}), sees)))
                continue;
            draft_.refuse(mention.place.location(),
                          fmt::format("there is already {} {}", with_article(kind), code(name)), "choose another name");
            return true;
        }
        return false;
    }

    bool may_change(const Mention& mention) {
        if (mention.holder != nullptr && is_own_loose_file(store_, *mention.holder)) return true;
        const bool is_beneath = mention.holder == nullptr || mention.holder->layer + 1 < store_.layer_count();
        draft_.refuse(mention.place.location(),
                      fmt::format("{} {} {}", is_beneath ? "a base" : "a file in an archive",
                                  mention.declares ? "declares" : "uses", code(mention.written)),
                      is_beneath ? "only the mod's own files can change; keep the name, or replace this file first"
                                 : "unpack the archive first");
        return false;
    }

    void refuse_pasted(const Mention& mention) {
        const bool is_binary = mention.place.length == FileRange::no_length;
        draft_.refuse(mention.place.location(),
                      code(mention.written) +
                          (is_binary ? " is named inside a binary file" : " is pasted together from pieces here"),
                      is_binary ? "export the file again with the new name"
                                : "write the whole name in one place, or change the pieces yourself");
    }

    void add_edit(const Mention& mention, std::size_t start, std::size_t length, std::string text) {
        RenameDraft::FileEdits& file = draft_.edited[mention.holder];
        if (!file.source) file.source = mention.place.file;
        const Edit edit{static_cast<std::uint32_t>(mention.place.offset + start), static_cast<std::uint32_t>(length),
                        std::move(text)};
        // A card and its entity share their start, and the edit of the one is within that of the other.
        const auto [entry, is_new] = file.edits.try_emplace(edit.offset, edit);
        if (!is_new && entry->second.length < edit.length) entry->second = edit;
        if (file.source != mention.place.file && file.source->bytes() != mention.place.file->bytes())
            draft_.refuse({.file = mention.place.name()}, "the file has changed while it was being read", "try again");
    }

    static std::string_view bytes_at(const Mention& mention) {
        return mention.place.length == FileRange::no_length
                   ? ""
                   : mention.place.file->bytes().substr(mention.place.offset, mention.place.length);
    }

    void replace_whole(const Mention& mention, const std::string& after) {
        if (!may_change(mention)) return;
        const std::string_view bytes = bytes_at(mention);
        const std::size_t quote = bytes.starts_with('"') ? 1 : 0;
        const std::string_view written = bytes.substr(quote, bytes.size() - std::min(bytes.size(), 2 * quote));
        if (mention.is_exact) {
            const bool is_word = std::ranges::all_of(after, is_word_byte) && !is_digit(after.front());
            const bool is_number = std::ranges::all_of(after, is_digit);
            return add_edit(mention, quote, written.size(),
                            mention.is_in_string || is_word || is_number ? after : '"' + after + '"');
        }
        // A text is declared by the last part of its key, inside blocks that give the rest.
        const std::string_view folder = parent_of(mention.written);
        if (mention.declares && same_name(written, name_of(mention.written)) && same_name(folder, parent_of(after)))
            return add_edit(mention, quote, written.size(), std::string(name_of(after)));
        refuse_pasted(mention);
    }

    void replace_tag(const Mention& mention, const std::string& before, const std::string& after) {
        if (!may_change(mention)) return;
        const std::size_t start = find_tag(bytes_at(mention), before);
        if (start == std::string_view::npos) return refuse_pasted(mention);
        add_edit(mention, start, before.size(), after);
    }

    void move(const File& file, const std::string& path) {
        if (!may_change({&file, FileRange::start_of(file.display_name()), true, true, true, true,
                         std::string(name_of(file.path))}))
            return;
        if (const File* other = store_.layers().find_file("/" + path)) {
            draft_.refuse({.file = other->display_name()}, "there is already a file " + code(path),
                          "choose another name");
        } else if (file.hides != nullptr) {
            draft_.refuse({.file = file.display_name()},
                          "this file replaces " + code(file.hides->display_name()) + ", which would come back",
                          "a name that a base has cannot be taken away");
        } else {
            draft_.moved[&file] = path;
        }
    }

    /// Gives a file another name in its folder. With `edits_uses`, the paths that name it change too.
    void rename_with_uses(const File& file, const std::string& name, bool edits_uses = true) {
        move(file, join_path(parent_of(file.path), name));
        const std::string_view old_name = name_of(file.path);
        for (const Mention& mention : edits_uses ? mentions_of_file(checker_, file) : std::vector<Mention>()) {
            if (mention.declares) continue;
            // A use may leave the extension out, which then cannot change.
            const std::size_t start = mention.written.find_last_of("/\\") + 1;
            const std::size_t length = mention.written.size() - start;
            const std::string_view left_out = old_name.substr(std::min(length, old_name.size()));
            if (!old_name.starts_with(lower(mention.written.substr(start))) || !lower(name).ends_with(left_out) ||
                name.size() == left_out.size()) {
                draft_.refuse(mention.place.location(), code(mention.written) + " would no longer find the file",
                              "keep its extension");
                continue;
            }
            if (mention.is_argument) {
                draft_.refuse(mention.place.location(),
                              "this include is an argument, which may stand for something else too",
                              "rename the file and change the argument yourself");
                continue;
            }
            const std::string after = mention.written.substr(0, start) + name.substr(0, name.size() - left_out.size());
            draft_.names.push_back({std::string(file_kind), mention.written, after});
            replace_whole(mention, after);
        }
    }

    void rename_declaring_file(const NameKind& kind, const File& file, const std::string& before,
                               const std::string& after) {
        const std::string old_name(name_of(file.path));
        if (kind.matches_tags)
            return move(file, join_path(parent_of(file.path), std::string(old_name).replace(find_tag(old_name, before),
                                                                                            before.size(), after)));
        // The name stands at the end of the path, but for what its pattern adds.
        const std::string key = lower(before.substr(before.find_last_of("/\\") + 1));
        const std::size_t at = old_name.rfind(key);
        const bool keeps_folder = same_name(parent_of(before), parent_of(after));
        if (at == std::string::npos ||
            (!keeps_folder &&
             !file.path.substr(0, file.path.size() - old_name.size() + at + key.size()).ends_with(lower(before)))) {
            draft_.refuse({.file = file.display_name()},
                          "this file cannot be moved to where " + code(after) + " would find it",
                          "keep it in its folder");
            return;
        }
        const std::size_t end = file.path.size() - old_name.size() + at + key.size();
        const std::size_t length = keeps_folder ? key.size() : before.size();
        move(file,
             std::string(file.path).replace(end - length, length, keeps_folder ? std::string(name_of(after)) : after));
        rename_companions(file, std::string(name_of(after)));
    }

    /// An entity that names no model uses the one that is called as it is.
    void rename_companions(const File& file, const std::string& stem) {
        const RootSymbols* root =
            checker_.shared().schema().kind_of_file(file.path) != nullptr ? checker_.names().root(file) : nullptr;
        const std::string_view old_stem = name_of(file.path).substr(0, name_of(file.path).rfind('.'));
        for (const File* companion :
             root != nullptr ? companions_of(store_.layers(), file, *root->kind) : std::vector<const File*>()) {
            if (name_of(companion->path).starts_with(old_stem))
                rename_with_uses(*companion, stem + std::string(name_of(companion->path).substr(old_stem.size())));
        }
    }

    Checker& checker_;
    const detail::Store& store_;
    std::unordered_set<const File*> chosen_;
    std::optional<std::unordered_set<const File*>> joined_;
    std::set<std::pair<const NameKind*, std::string>> started_;
    std::vector<Mention> implied_;
    RenameDraft draft_;
};

void plan_kind(RenamePlanner& planner, const Schema& schema, const std::string& kind, const std::string& before,
               const std::string& after) {
    if (kind == macro_kind) return planner.rename_macro(before, after);
    if (kind == file_kind) return planner.rename_file(before, after);
    if (const NameKind* known = schema.name_kind(kind)) {
        const bool is_whole_path = known->is_path() && known->paths.front().name_suffix().empty();
        return is_whole_path ? planner.rename_file(before, after) : planner.rename(*known, before, after, true);
    }
    std::vector<std::string_view> kinds = {macro_kind};
    for (const NameKind& each : schema.name_kinds()) {
        if (!each.is_internal) kinds.push_back(each.name);
    }
    std::ranges::sort(kinds);
    const std::string_view meant = closest(kind, kinds);
    planner.draft().refuse(
        {}, "there is no kind of name " + code(kind),
        meant.empty() ? "the kinds are " + listed(kinds, "and") : "did you mean " + code(meant) + "?");
}

}  // namespace

Loaded<RenamePlan> plan_rename(CheckSession& session, std::string_view kind, std::string_view before,
                               std::string_view after, std::string_view path) {
    Checker& checker = checker_of(session);
    RenamePlanner planner(checker, path);
    RenameDraft& draft = planner.draft();
    if (const std::string problem = problem_with_name(after); !problem.empty())
        draft.refuse({}, problem, "choose another name");
    if (trim(before).empty()) draft.refuse({}, "the old name is empty");
    if (draft.obstacles.empty())
        plan_kind(planner, checker.shared().schema(), lower(kind), std::string(before), std::string(after));
    planner.check_implied_uses();

    for (auto& [file, each] : draft.edited) {
        std::vector<Edit> edits;
        edits.reserve(each.edits.size());
        for (const auto& [offset, edit] : each.edits) edits.push_back(edit);
        std::optional<std::string> text = apply_edits(each.source->bytes(), edits);
        if (!text)
            draft.refuse({.file = file->display_name()}, "two of the names overlap in this file",
                         "rename them one at a time");
        each.after = std::move(text).value_or("");
    }
    if (draft.obstacles.empty()) verify_rename(checker, draft);
    RenamePlan plan = draft.obstacles.empty() ? finish_rename(checker.shared().store(), draft) : RenamePlan();
    if (draft.obstacles.empty()) return {std::move(plan), {}};

    std::ranges::stable_sort(draft.obstacles, precedes);
    const auto same = [](const Finding& a, const Finding& b) { return !precedes(a, b); };
    draft.obstacles.erase(std::unique(draft.obstacles.begin(), draft.obstacles.end(), same), draft.obstacles.end());
    return {{}, std::move(draft.obstacles)};
}

}  // namespace extkit
