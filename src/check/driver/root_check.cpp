#include "check/driver/root_check.hpp"

#include <algorithm>
#include <functional>
#include <new>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "check/game_guess.hpp"
#include "check/rules/call_rules.hpp"
#include "check/rules/scripts/scripts.hpp"
#include "check/rules/topics.hpp"
#include "diagnostics/rules/macros.hpp"
#include "document/reporting.hpp"
#include "expand/expansion.hpp"
#include "expand/tree.hpp"
#include "schema/section_walk.hpp"
#include "schema/trail.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// Each flag may reveal further flags, and each costs one expansion.
constexpr std::size_t most_flags = 32;

constexpr std::uint32_t least_folded_nodes = 32;

Skipped skipped_flags(const File& file, std::span<const std::string> flags) {
    constexpr std::size_t most_named = 8;
    std::string names;
    for (const std::string& flag : flags.first(std::min(flags.size(), most_named)))
        names += (names.empty() ? "" : ", ") + code(flag);
    if (flags.size() > most_named) names += " and " + std::to_string(flags.size() - most_named) + " more";
    return {(flags.size() == 1 ? "the text under the flag " : "the text under the flags ") + names,
            code(file.path) + " tests more than " + counted(most_flags, "flag") + "; switch others on with --flag"};
}

bool has_misbracketed_include(const SyntaxTree& syntax) {
    for (std::uint32_t index = 0; index < syntax.tokens.size(); ++index) {
        if (is_misbracketed_include(syntax, index)) return true;
    }
    return false;
}

/// The built-in schema of a script is what a `SectionWalk` needs. A user's may not be.
bool has_sections(const CheckRun& run, const RootOutcome& outcome) {
    return outcome.role == RootRole() && is_entity_script(outcome.symbols) && run.options().schemas.empty() &&
           !has_own_rules(run.options());
}

class RootChecker {
public:
    RootChecker(CheckRun& run, RootOutcome& outcome, const std::shared_ptr<const ParsedFile>& parsed, bool may_fold,
                const RootOutcome* earlier)
        : run_(run),
          file_(*outcome.symbols.file),
          root_{.file = &file_, .parsed = parsed},
          outcome_(outcome),
          earlier_(earlier != nullptr && earlier->sections && has_sections(run, outcome) ? earlier : nullptr),
          symbols_(outcome.symbols, parsed->shared_source) {
        const FileKind* kind = outcome.symbols.kind;
        root_.is_fragment = outcome.role.is_fragment;
        root_.has_includer = outcome.role.has_includer;
        root_.repairs_all_braces = true;
        root_.defers_to_base = true;
        root_.copies_repeated_calls = !has_own_rules(run.options());
        // The topics look into most of a unit, which is one block.
        if (may_fold && root_.copies_repeated_calls && (kind == nullptr || !kind->is_single_block))
            root_.folds_blocks_from = least_folded_nodes;
        if (outcome.role.sought != nullptr && root_.copies_repeated_calls)
            root_.wanted_depth = outcome.role.sought->depth;
        root_.placeholder_effect = kind != nullptr && kind->minds_placeholders ? Effect::fatal : Effect::silent;
    }

    /// False if the root has to be checked again without folds.
    bool check() {
        const std::vector<std::string>& given = run_.store().options().flags;
        known_flags_.insert(given.begin(), given.end());
        if (has_own_rules(run_.options())) {
            // A caller's rule may keep a document after the check, so each round needs one of its own.
            check_rounds(check_in_full(0), [&](std::uint32_t round) { return check_in_full(round); });
        } else {
            check_by_differences();
        }
        if (needs_plain_tree_) return false;
        if (outcome_.flags.size() > most_flags)
            outcome_.skipped.push_back(skipped_flags(file_, std::span(outcome_.flags).subspan(most_flags)));
        std::vector<const File*>& reached = outcome_.symbols.reached;
        std::ranges::sort(reached);
        reached.erase(std::unique(reached.begin(), reached.end()), reached.end());
        outcome_.occurrences.shrink_to_fit();
        symbols_.finish();
        return true;
    }

private:
    /// Goes on from a first round, for as long as each ends within the limits. A round may add flags.
    void check_rounds(bool goes_on, const std::function<bool(std::uint32_t round)>& check_round) const {
        for (std::uint32_t round = 1; goes_on && round <= std::min(outcome_.flags.size(), most_flags); ++round)
            goes_on = check_round(round);
    }

    [[nodiscard]] CallRules call_rules() const { return {run_, root_.has_includer ? root_.parsed.get() : nullptr}; }

    bool check_in_full(std::uint32_t round) {
        std::vector<std::string> flags = run_.store().options().flags;
        if (round > 0) flags.push_back(outcome_.flags[round - 1]);
        CallRules listener = call_rules();
        Root root = root_;
        root.flags = flags;
        if (!outcome_.role.is_for_names) root.listener = &listener;
        const bool is_worded = root.listener != nullptr && has_own_rules(run_.options());
        return check_document(is_worded ? expand(run_.store(), root) : expand_unworded(run_.store(), root), round);
    }

    /// Reads and walks, for each flag, only what that flag changes.
    void check_by_differences() {
        std::optional<CallRules> listener(call_rules());
        Root root = root_;
        root.flags = run_.store().options().flags;
        root.keeps_mod_lists = true;
        if (!outcome_.role.is_for_names) root.listener = &*listener;
        const auto sections = has_sections(run_, outcome_) ? std::make_shared<Sections>() : nullptr;
        const SectionUse use{sections.get(), earlier_ != nullptr ? earlier_->sections.get() : nullptr};
        Expansion expansion(run_.store(), root, use);
        if (sections && !sections->all.empty() && !detail::Access::tree(expansion.document()).abandoned) {
            outcome_.sections = sections;
            section_walk_.emplace(use, symbols_, earlier_ != nullptr ? &earlier_->symbols : nullptr);
        }
        Trail trail{.holders = expansion.holders()};
        const bool goes_on = check_document(expansion.document(), 0, trail.holders.empty() ? nullptr : &trail);
        check_rounds(goes_on, [&](std::uint32_t round) {
            listener.emplace(call_rules());
            const std::optional<FlagDifference> difference = expansion.switch_on(outcome_.flags[round - 1]);
            return difference ? check_document(expansion.document(), round, &trail, &*difference)
                              : check_in_full(round);
        });
    }

    /// False if no further round is to be read.
    bool check_document(Document document, std::uint32_t round, Trail* trail = nullptr,
                        const FlagDifference* difference = nullptr) {
        Reader reader(std::move(document));
        const bool reports = !outcome_.role.is_for_names;
        const detail::Tree& tree = detail::Access::tree(reader.document());
        RootSymbols& symbols = outcome_.symbols;
        symbols_.start_round(round);
        CheckContext context{reader,          run_,         file_,   file_.path, root_.is_fragment,
                             tree.incomplete, symbols.kind, reports, &symbols_};
        context.trail = trail;
        context.difference = difference;
        if (section_walk_ && (round == 0 || difference != nullptr)) context.sections = &*section_walk_;
        if (outcome_.role.sought != nullptr) context.entered_shapes = &outcome_.role.sought->surrounding;
        if (!tree.abandoned) check_topics(context);
        needs_plain_tree_ = context.needs_plain_tree;
        if (needs_plain_tree_) return false;

        symbols.is_incomplete = symbols.is_incomplete || tree.incomplete || !reader.document().ok();
        symbols.reached.insert(symbols.reached.end(), tree.included.begin(), tree.included.end());
        for (const std::string& name : tree.tested_flags) {
            if (known_flags_.insert(name).second) outcome_.flags.push_back(name);
        }
        for (const Diagnostic& diagnostic : tree.diagnostics) {
            if (difference == nullptr && !follows_from_lost_include(diagnostic)) keep(diagnostic, round);
        }
        for (Diagnostic& diagnostic : diagnostics_of(reader)) keep(std::move(diagnostic), round);
        return !tree.abandoned;
    }

    /// The rules over the file's text report an include that lacks its parentheses, and its macros are then missing.
    bool follows_from_lost_include(const Diagnostic& diagnostic) {
        if (diagnostic.rule != macro_rule("unknown-macro").name) return false;
        if (!has_lost_include_) has_lost_include_ = has_misbracketed_include(root_.parsed->syntax);
        return *has_lost_include_;
    }

    /// Keeps the first round in which each mistake shows, and its most severe form.
    void keep(Diagnostic diagnostic, std::uint32_t round) {
        if (outcome_.role.is_for_names || !run_.is_on(diagnostic.rule)) return;
        if (is_unloaded(outcome_.symbols)) soften_for_unloaded_file(diagnostic);
        name_the_games(diagnostic, run_.game());
        const auto known = positions_.find(DiagnosticKey(diagnostic));
        std::size_t position = outcome_.occurrences.size();
        if (known != positions_.end()) {
            position = known->second;
            if (diagnostic.severity <= outcome_.occurrences[position].diagnostic->severity) return;
            round = outcome_.occurrences[position].round;
            positions_.erase(known);
        } else {
            outcome_.occurrences.emplace_back();
        }
        outcome_.occurrences[position] = run_.diagnostic_pool().share(std::move(diagnostic), round);
        positions_.emplace(DiagnosticKey(*outcome_.occurrences[position].diagnostic), position);
    }

    CheckRun& run_;
    const File& file_;
    Root root_;
    RootOutcome& outcome_;
    const RootOutcome* earlier_;
    SymbolWriter symbols_;
    std::optional<SectionWalk> section_walk_;
    std::unordered_set<std::string> known_flags_;
    std::unordered_map<DiagnosticKey, std::size_t, DiagnosticKey::Hash> positions_;
    std::optional<bool> has_lost_include_;
    bool needs_plain_tree_ = false;
};

void read_with_own_reader(CheckRun& run, RootOutcome& outcome) {
    RootSymbols& symbols = outcome.symbols;
    ForeignFile file{.run = run,
                     .file = *symbols.file,
                     .kind = *symbols.kind,
                     .reports = !outcome.role.is_for_names,
                     .symbols = symbols};
    if (!read_foreign_file(file))
        outcome.skipped.push_back(
            {"the schema's reader " + code(symbols.kind->reader), "this release of extkit has none of that name"});
    if (file.writer) file.writer->finish();
    for (Diagnostic& diagnostic : file.diagnostics) {
        if (file.reports) outcome.occurrences.push_back({std::make_shared<const Diagnostic>(std::move(diagnostic))});
    }
}

RootOutcome read_root(CheckRun& run, const File& file, std::shared_ptr<const ParsedFile> parsed, RootRole role,
                      const RootOutcome* earlier) {
    RootOutcome outcome{.role = role};
    outcome.symbols.file = &file;
    outcome.symbols.kind = run.schema().kind_of_file(file.path);
    outcome.symbols.is_fragment = role.is_fragment;
    outcome.symbols.has_only_declarations = role.is_for_declarations;
    if (outcome.symbols.kind != nullptr && !outcome.symbols.kind->reader.empty()) {
        read_with_own_reader(run, outcome);
        return outcome;
    }
    // Sections are known by the address of their text, so that must be kept.
    if (has_sections(run, outcome)) parsed = run.store().open(file).parsed;
    if (!parsed) parsed = run.store().open_once(file).parsed;
    outcome.is_readable = parsed != nullptr;
    // Modelling tools leave Wavefront materials behind, which the game never reads.
    if (!parsed ||
        (extension_of(file.path) == "mtl" && parsed->source.bytes().find("newmtl ") != std::string_view::npos))
        return outcome;
    RootOutcome unread = outcome;
    if (RootChecker(run, outcome, parsed, true, earlier).check()) return outcome;
    RootChecker(run, unread, parsed, false, nullptr).check();
    return unread;
}

}  // namespace

std::shared_ptr<const RootOutcome> check_root(CheckRun& run, const File& file, std::shared_ptr<const ParsedFile> parsed,
                                              RootRole role, const RootOutcome* earlier) {
    try {
        return std::make_shared<const RootOutcome>(read_root(run, file, std::move(parsed), role, earlier));
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

std::shared_ptr<const RootOutcome> out_of_memory(const File& file, RootRole role) {
    Diagnostic diagnostic(macro_rule("limit-exceeded"), FileRange::whole_file(file.display_name()),
                          "there is not enough memory to expand this file");
    return std::make_shared<const RootOutcome>(
        RootOutcome{.role = role,
                    .occurrences = {{std::make_shared<const Diagnostic>(std::move(diagnostic))}},
                    .is_readable = false});
}

bool has_own_reader(const Schema& schema, const File& file) {
    const FileKind* kind = schema.kind_of_file(file.path);
    return kind != nullptr && !kind->reader.empty();
}

void soften_for_unloaded_file(Diagnostic& diagnostic) {
    diagnostic.severity = std::min(diagnostic.severity, Severity::warning);
    diagnostic.effect = Effect::silent;
}

}  // namespace extkit
