// Every use of a name has a declaration, and no name that must be unique has two.

#include "diagnostics/rules/names.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "base/disk.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/typo.hpp"
#include "check/rules/dropped_names.hpp"
#include "check/rules/name_advice.hpp"
#include "check/rules/topics.hpp"
#include "expand/advice.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// How far a name that is not found can be said to be missing.
enum class Certainty : std::uint8_t { none, typos_only, sure };

Message unknown_name_message(const RootSymbols& root, const Symbol& use) {
    const NameKind& kind = use.kind();
    const std::string_view name = root.name(use);
    if (kind.matches_tags && ItemTable::tags_in(name).size() > 1)
        return {"no {} has all the tags `{}`", kind.name, name};
    if (const std::string_view qualifier = qualifier_of(root, use); !qualifier.empty())
        return {"`{}` has no {} `{}`", qualifier, kind.name, name};
    if (kind.is_path() && !kind.paths.front().is_absolute()) return {"cannot find the {} `{}`", kind.name, name};
    if (kind.scope == NameKind::Scope::game) return {"there is no {} `{}`", kind.name, name};
    if (!kind.needs_file.empty()) return {"the {} has no {} `{}`", kind.needs_file, kind.name, name};
    return {"this {} has no {} `{}`", root.kind->name, kind.name, name};
}

class NameChecker {
public:
    explicit NameChecker(ModContext& mod) : mod_(mod), index_(mod.index), dropped_(mod) {}

    void check_uses(const RootSymbols& root) {
        // A root repeats most of its names, and each has the same answer every time.
        answers_.assign(root.key_count(), {});
        for (const Symbol& use : root.all()) {
            if (use.declares() || !is_checked(use)) continue;
            Answer& last = answers_[use.key];
            if (last.holds_for(use)) {
                if (last.raised) mod_.raise_again(*last.raised, root, use);
                continue;
            }
            const Certainty certainty = certainty_of(root, use);
            const bool is_fine = certainty == Certainty::none || resolves(root, use);
            last = {&use, is_fine, is_fine ? std::nullopt : report_unknown(root, use, certainty)};
        }
    }

    /// A mod also breaks the files beneath it, by replacing or deleting what declares the names that they use.
    void check_uses_beneath() {
        std::unordered_set<const File*> checked;
        for (const RootSymbols* root : mod_.roots) checked.insert(root->file);
        std::set<const FileKind*> replaced;
        std::vector<const File*> replacements;
        std::ranges::copy_if(mod_.targets, std::back_inserter(replacements),
                             [](const File* file) { return file->hides != nullptr; });
        for (const File* file : index_.includes().reaching(replacements))
            replaced.insert(index_.schema().kind_of_file(file->path));

        for (const NameKind& kind : index_.schema().name_kinds()) {
            if (kind.scope != NameKind::Scope::game || kind.used_in.empty() || !may_have_lost_names(kind, replaced))
                continue;
            for (const FileKind* file_kind : kind.used_in) {
                std::vector<const File*> files = index_.loaded_roots(*file_kind);
                std::erase_if(files, [&](const File* file) { return checked.contains(file); });
                for (const RootSymbols* root : index_.roots(files)) {
                    if (root != nullptr) check_lost_uses(*root, kind);
                }
            }
        }
    }

private:
    /// What became of a use.
    struct Answer {
        const Symbol* use = nullptr;
        bool is_fine = false;
        std::optional<std::size_t> raised;  ///< A position in `ModContext::raised`.

        /// For another use with the same key in the same root.
        [[nodiscard]] bool holds_for(const Symbol& other) const {
            const auto wording = [](const Symbol& each) {
                return std::tie(each.binding, each.name, each.file, each.is_exact, each.is_in_string);
            };
            if (use == nullptr) return false;
            // Where a relative path starts depends on the calls that led to it.
            return is_fine ? &use->kind() == &other.kind()
                           : wording(*use) == wording(other) && (!other.trace || !other.kind().is_path());
        }
    };

    [[nodiscard]] static RuleChoice choice_for(const Symbol& use) {
        return use.binding->unknown.over(use.kind().unknown.over({.rule = &name_rule("unknown-name")}));
    }

    bool is_checked(const Symbol& use) {
        if (use.binding->id >= is_on_.size()) is_on_.resize(use.binding->id + 1);
        std::optional<bool>& is_on = is_on_[use.binding->id];
        if (!is_on) is_on = !choice_for(use).is_quiet && mod_.run.is_on(*choice_for(use).rule);
        return *is_on && (!use.binding->own_text_only || RootSymbols::is_own_text(use));
    }

    /// Matching tags and following paths is costly, and the answer is mostly the same for every root.
    bool resolves(const RootSymbols& root, const Symbol& use) {
        const NameKind& kind = use.kind();
        const bool is_absolute = kind.is_path() && std::ranges::all_of(kind.paths, &PathPattern::is_absolute);
        if (!kind.matches_tags && !is_absolute) return index_.resolves(root, use);
        const auto [entry, is_new] = resolved_[&kind].try_emplace(root.name(use));
        if (is_new) entry->second = index_.resolves(root, use);
        return entry->second;
    }

    bool lowest_layer_has(const NameKind& kind, std::string_view path) {
        std::map<std::string, bool, std::less<>>& known = has_folder_[&kind];
        auto entry = known.find(path);
        if (entry == known.end()) entry = known.emplace(path, mod_.can_check(kind.plural, path)).first;
        return entry->second;
    }

    Certainty certainty_of(const RootSymbols& root, const Symbol& use) {
        const NameKind& kind = use.kind();
        const Certainty best = kind.typos_only ? Certainty::typos_only : Certainty::sure;
        if (kind.scope == NameKind::Scope::root) {
            if (root.is_fragment || root.kind->is_part) return Certainty::none;
            if (kind.needs_file.empty() || index_.scope_of(root).find(kind.needs_file) != nullptr) return best;
            mod_.skip(kind.plural, "some files have no " + kind.needs_file + " in the layers");
            return Certainty::none;
        }
        // Files that nothing loads declare nothing, and may well be meant for each other.
        if (root.is_fragment && root.kind->is_unloaded && std::ranges::count(kind.declared_in, root.kind) > 0)
            return Certainty::none;
        if (kind.needs) return kind.needs->empty() || lowest_layer_has(kind, *kind.needs) ? best : Certainty::none;
        if (!kind.is_path()) return lowest_layer_has(kind, "") ? best : Certainty::none;

        // The game may supply a file anywhere in a folder that the layers lack, but hardly under a typo of the mod's
        // own.
        const std::optional<std::string> path =
            path_in_layers(NameIndex::path_for(kind, root.name(use), kind.paths.front()));
        if (!path) return Certainty::none;
        const std::string whole = index_path(*path, root.file->folder->path);
        const std::string_view top =
            std::string_view(whole).substr(0, whole.find('/') != std::string::npos ? whole.find('/') : 0);
        if (top == ".." || lowest_layer_has(kind, top)) return best;
        return path->starts_with('/') ? Certainty::none : Certainty::typos_only;
    }

    /// Lowers the certainty if what declares such names is not all there.
    Certainty given_declarations(const RootSymbols& root, const Symbol& use, Certainty certainty) {
        const NameKind& kind = use.kind();
        if (kind.is_path() || kind.matches_tags) return certainty;
        const std::vector<const NameTable*> tables = index_.tables_for(root, kind);
        const std::string_view qualifier = qualifier_of(root, use);
        if (use.binding->within != Binding::Within::nothing &&
            std::ranges::none_of(tables, [&](const NameTable* table) { return table->has_qualifier(qualifier); }))
            return Certainty::none;
        if (kind.scope == NameKind::Scope::game ? tables.front()->is_complete() : index_.scope_of(root).is_complete)
            return certainty;
        mod_.skip(kind.plural, "some files that declare them cannot be read in full, so only typos were sought there");
        return Certainty::typos_only;
    }

    /// Whether another root that reads the same shared file declares the name.
    bool another_includer_declares(const RootSymbols& root, const Symbol& use) {
        if (RootSymbols::is_own_text(use)) return false;
        const std::string& holder = root.place(use).name();
        const auto [entry, is_new] = shared_answers_.try_emplace({&use.kind(), holder, std::string(root.key(use))});
        if (!is_new) return entry->second;
        const auto shared = std::ranges::find(root.reached, holder, &File::display_name);
        if (shared == root.reached.end()) return false;
        std::vector<const File*> includers;
        for (const File* file : index_.includes().reaching({*shared})) {
            if (index_.schema().kind_of_file(file->path) == root.kind) includers.push_back(file);
        }
        const auto declares = [&](const NameTable* table) { return !table->find(root.key(use)).empty(); };
        return entry->second = std::ranges::any_of(index_.roots(includers), [&](const RootSymbols* other) {
                   return other != nullptr && std::ranges::any_of(index_.tables_for(*other, use.kind()), declares);
               });
    }

    /// Whether a name that something unread may declare is a misspelling all the same.
    bool is_surely_typo(const RootSymbols& root, const Symbol& use) {
        const std::string meant = nearest_name(mod_, root, use, true);
        const std::string written = lower(root.name(use));
        if (meant.empty()) return false;
        // A file that something else asks for is no lost twin, but one of a series: `wheel1c.ply` beside `wheel1.ply`.
        if (use.kind().is_path() && !use.kind().paths.front().is_absolute())
            return !files_in_use(use.kind()).contains(index_.find_path(use.kind(), meant, root.file->folder));
        // A letter in front makes another word, as in `gun` and `mgun`, unless it is doubled.
        return written.size() < 2 || written[0] == written[1] || !same_name(written.substr(1), meant);
    }

    const std::unordered_set<const File*>& files_in_use(const NameKind& kind) {
        const auto [entry, is_new] = files_in_use_.try_emplace(&kind);
        if (!is_new) return entry->second;
        std::vector<const FileKind*> naming = kind.used_in;
        naming.insert(naming.end(), kind.declared_in.begin(), kind.declared_in.end());
        for (const RootSymbols* root : mod_.roots_together(naming)) {
            for (const Symbol& use : root->all()) {
                const File* file = &use.kind() == &kind ? index_.find_path(*root, use) : nullptr;
                if (file != nullptr) entry->second.insert(file);
            }
        }
        return entry->second;
    }

    /// All that the diagnostic of a use depends on, apart from its verdict and its place.
    using Wording = std::tuple<const Binding*, std::string_view, Certainty, const FileKind*, const Folder*,
                               const SourceFile*, std::array<bool, 4>>;

    /// What is worked out once for all uses of one name that see the same declarations.
    struct Verdict {
        bool is_reported = false;
        bool may_come_from_base = false;
        std::optional<DroppedDeclaration> dropped;
        std::map<Wording, std::size_t> raised;  ///< Positions in `ModContext::raised`.
    };

    Verdict& verdict_on(const RootSymbols& root, const Symbol& use, Certainty certainty) {
        const NameKind& kind = use.kind();
        const bool is_relative = kind.is_path() && !kind.paths.front().is_absolute();
        const void* context = is_relative                           ? static_cast<const void*>(root.file->folder)
                              : kind.scope == NameKind::Scope::root ? &root
                                                                    : nullptr;
        const auto [entry, is_new] = verdicts_[{&kind, context}].try_emplace(root.key(use));
        Verdict& verdict = entry->second;
        if (!is_new) return verdict;
        certainty = given_declarations(root, use, certainty);
        verdict.is_reported =
            certainty == Certainty::sure || (certainty == Certainty::typos_only && is_surely_typo(root, use));
        if (!verdict.is_reported || !mod_.gives_advice) return verdict;
        verdict.dropped = dropped_.find(root, use);
        verdict.may_come_from_base = kind.scope == NameKind::Scope::game && certainty == Certainty::sure &&
                                     !mod_.run.store().knows_all_layers() &&
                                     nearest_name(mod_, root, use, true).empty();
        return verdict;
    }

    /// Returns the position in `ModContext::raised` of the diagnostic, if there is one.
    std::optional<std::size_t> report_unknown(const RootSymbols& root, const Symbol& use, Certainty certainty) {
        const NameKind& kind = use.kind();
        const std::string_view name = root.name(use);
        if (kind.is_path() && !path_in_layers(name)) return std::nullopt;
        if (kind.any_includer && another_includer_declares(root, use)) return std::nullopt;
        Verdict& verdict = verdict_on(root, use, certainty);
        if (!verdict.is_reported) return std::nullopt;

        // A path of a fragment may start at the folder of an includer.
        const bool is_relative = kind.is_path() && !kind.paths.front().is_absolute() && !name.starts_with('/');
        // A name of one scope is another name in the next, unless they share the file that uses it.
        const bool is_local = is_relative || kind.scope == NameKind::Scope::root;

        // One wrong name can stand in thousands of places, which then share its diagnostic.
        const Wording wording{use.binding,
                              name,
                              certainty,
                              root.kind,
                              std::ranges::all_of(kind.paths, &PathPattern::is_absolute) ? nullptr : root.file->folder,
                              is_local ? root.place(use).file.get() : nullptr,
                              {use.is_exact, use.is_in_string, root.is_fragment, RootSymbols::is_own_text(use)}};
        const auto [entry, is_new] = verdict.raised.try_emplace(wording, mod_.raised.size());
        if (!is_new) {
            mod_.raise_again(entry->second, root, use);
            return entry->second;
        }

        const RuleChoice choice = choice_for(use);
        Diagnostic& diagnostic = mod_.raise(*choice.rule, root, use, unknown_name_message(root, use));
        if (!mod_.gives_advice) return entry->second;
        choice.adjust(diagnostic);
        if (certainty != Certainty::sure || !mod_.run.store().knows_all_layers() || (root.is_fragment && is_relative))
            diagnostic.severity = std::min(diagnostic.severity, Severity::warning);
        if (verdict.may_come_from_base) defer_to_base(diagnostic, mod_.run.store());
        diagnostic.group = concat({kind.name, "\n", root.key(use), "\n", is_local ? diagnostic.place.name() : ""});
        // Files that ask for the same missing file share a finding. One that is joined is missed by each of them.
        if (is_relative && !use.binding->joins && RootSymbols::is_own_text(use))
            diagnostic.group = index_path(NameIndex::path_for(kind, name, kind.paths.front()), root.file->folder->path);

        if (name.find('%') != std::string_view::npos) {
            diagnostic.help = "no argument has filled the placeholder in it; pass one in the call";
        } else if (verdict.dropped) {
            explain_dropped(diagnostic, *verdict.dropped, name);
        } else if (const std::string_view stop = misspelt_stop_word(root, use); !stop.empty()) {
            diagnostic.help = Message("its last word is taken for a tag; did you mean `{}`?", stop);
        } else {
            suggest_name(mod_, diagnostic, root, use);
        }
        return entry->second;
    }

    static std::string_view misspelt_stop_word(const RootSymbols& root, const Symbol& use) {
        const std::string_view name = root.name(use);
        for (const std::string& stop : use.binding->stops) {
            if (name.find(' ') != std::string_view::npos && is_typo_of(name.substr(name.rfind(' ') + 1), stop))
                return stop;
        }
        return {};
    }

    static void explain_dropped(Diagnostic& diagnostic, const DroppedDeclaration& dropped, std::string_view name) {
        if (dropped.replacement == nullptr) {
            diagnostic.notes.push_back({"this file would declare it, but `mod.info` deletes it", dropped.declaration});
            diagnostic.help = "take the deletion out of `mod.info`, or replace the files that still use the name";
            return;
        }
        const std::string replacement = dropped.replacement->display_name();
        diagnostic.notes = {{"this file replaces the one that declares it", FileRange::start_of(replacement)},
                            {"the layers beneath declare it here", dropped.declaration}};
        diagnostic.help = Message("copy the declaration of `{}` into `{}`", name, replacement);
    }

    bool may_have_lost_names(const NameKind& kind, const std::set<const FileKind*>& replaced) {
        for (const PathPattern& pattern : kind.paths) {
            const auto overlaps = [&](const std::string& deleted) {
                const std::string path = index_path(deleted);
                return pattern.is_absolute() &&
                       (is_within(path, pattern.fixed_folder()) || is_within(pattern.fixed_folder(), path));
            };
            if (std::ranges::any_of(mod_.run.deletions(), overlaps)) return true;
        }
        if (std::ranges::none_of(kind.declared_in, [&](const FileKind* file) { return replaced.contains(file); }))
            return false;
        NameIndex& lower = mod_.index_beneath(mod_.run.store().layer_count() - 1);
        return std::ranges::any_of(lower.names(*lower.schema().name_kind(kind.name)).keys(),
                                   [&](std::string_view key) { return index_.names(kind).find(key).empty(); });
    }

    void check_lost_uses(const RootSymbols& root, const NameKind& kind) {
        for (const Symbol& use : root.all()) {
            if (&use.kind() != &kind || use.declares() || !is_checked(use) || index_.resolves(root, use)) continue;
            const Certainty certainty = certainty_of(root, use);
            if (certainty != Certainty::none && verdict_on(root, use, certainty).dropped)
                report_unknown(root, use, certainty);
        }
    }

    ModContext& mod_;
    NameIndex& index_;
    DroppedNames dropped_;
    std::vector<std::optional<bool>> is_on_;  ///< By the id of a binding.
    std::vector<Answer> answers_;             ///< For each key of the root, that of its last use.
    std::unordered_map<const NameKind*, std::unordered_set<const File*>> files_in_use_;
    std::unordered_map<const NameKind*, std::map<std::string, bool, std::less<>>> has_folder_;
    std::map<std::tuple<const NameKind*, std::string, std::string>, bool> shared_answers_;
    std::map<std::pair<const NameKind*, const void*>, std::unordered_map<std::string_view, Verdict, TextHash>>
        verdicts_;
    std::unordered_map<const NameKind*, std::unordered_map<std::string_view, bool, TextHash>> resolved_;
};

bool has_uses_in_scope(const RootSymbols* root) {
    return std::ranges::any_of(root->all(), [](const Symbol& symbol) {
        return symbol.kind().scope == NameKind::Scope::root && !symbol.declares();
    });
}

}  // namespace

void check_names(ModContext& mod) {
    std::vector<const RootSymbols*> scoped;
    std::ranges::copy_if(mod.roots, std::back_inserter(scoped), has_uses_in_scope);
    mod.index.prepare_scopes(scoped);

    NameChecker checker(mod);
    for (const RootSymbols* root : mod.roots) checker.check_uses(*root);
    if (mod.checks_whole_mod && !mod.is_partial() && mod.run.store().layer_count() > 1) checker.check_uses_beneath();
}

}  // namespace extkit
