#include "check/driver/root_check.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/disk.hpp"
#include "base/text.hpp"
#include "check/rules/call_rules.hpp"
#include "check/rules/known_keys.hpp"
#include "check/rules/topics.hpp"
#include "diagnostics/rules/macros.hpp"
#include "document/reporting.hpp"
#include "expand/expand.hpp"
#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// Each flag may reveal further flags, and each costs one expansion.
constexpr std::size_t most_flags = 32;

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

class RootChecker {
public:
    RootChecker(CheckRun& run, const File& file, const std::shared_ptr<const ParsedFile>& parsed, RootRole role)
        : run_(run), file_(file), root_{.file = &file, .parsed = parsed}, outcome_{.role = role} {
        root_.is_fragment = role.is_fragment;
        root_.has_includer = role.has_includer;
        root_.repairs_all_braces = true;
        // The games' scripts and tables ship with unfilled placeholders, so only the entity loader is known to reject
        // them.
        const std::string_view extension = extension_of(file.path);
        root_.placeholder_effect = extension == "def" || extension == "ext" ? Effect::fatal : Effect::silent;
        // The game reads the files in these folders only through a roster, and mods keep spare ones there.
        constexpr std::string_view rosters = "set/multiplayer/units";
        root_.may_be_unused = is_within(file.path, rosters) && parent_of(file.path) != rosters;
    }

    RootOutcome check() {
        const std::vector<std::string>& given = run_.store().options().flags;
        known_flags_.insert(given.begin(), given.end());
        std::vector<std::string> flags = given;
        for (std::uint32_t round = 0; round <= std::min(outcome_.flags.size(), most_flags); ++round) {
            flags.resize(given.size());
            if (round > 0) flags.push_back(outcome_.flags[round - 1]);
            if (!check_with(flags, round)) break;
        }
        if (outcome_.flags.size() > most_flags)
            outcome_.skipped.push_back(skipped_flags(file_, std::span(outcome_.flags).subspan(most_flags)));
        std::vector<const File*>& reached = outcome_.reached;
        std::ranges::sort(reached);
        reached.erase(std::unique(reached.begin(), reached.end()), reached.end());
        outcome_.occurrences.shrink_to_fit();
        return std::move(outcome_);
    }

private:
    /// False if reading stopped at a limit.
    bool check_with(std::span<const std::string> flags, std::uint32_t round) {
        CallRules call_rules(run_, root_.has_includer ? root_.parsed.get() : nullptr);
        Root root = root_;
        root.flags = flags;
        root.listener = &call_rules;
        // A caller's rule may keep the document after the check.
        Reader reader(has_own_rules(run_.options()) ? expand(run_.store(), root) : expand_unworded(run_.store(), root));
        BaseGameKeys base_game_keys(run_, reader.document());
        detail::ReaderState::of(reader).knows_key = [&](Node block) { return base_game_keys.knows(block); };

        const detail::Tree& tree = detail::Access::tree(reader.document());
        CheckContext context{reader, run_, file_, file_.path, root.is_fragment, tree.incomplete};
        if (!tree.abandoned) check_topics(context);

        outcome_.reached.insert(outcome_.reached.end(), tree.included.begin(), tree.included.end());
        for (const std::string& name : tree.tested_flags) {
            if (known_flags_.insert(name).second) outcome_.flags.push_back(name);
        }
        for (const Diagnostic& diagnostic : tree.diagnostics) {
            if (!follows_from_lost_include(diagnostic)) keep(diagnostic, round);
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
        if (!run_.is_on(diagnostic.rule)) return;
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
    RootOutcome outcome_;
    std::unordered_set<std::string> known_flags_;
    std::unordered_map<DiagnosticKey, std::size_t, DiagnosticKey::Hash> positions_;
    std::optional<bool> has_lost_include_;
};

}  // namespace

RootOutcome check_root(CheckRun& run, const File& file, const std::shared_ptr<const ParsedFile>& parsed,
                       RootRole role) {
    // Modelling tools leave Wavefront materials behind, which the game never reads.
    if (extension_of(file.path) == "mtl" && parsed->source.bytes().find("newmtl ") != std::string_view::npos)
        return {.role = role};
    return RootChecker(run, file, parsed, role).check();
}

}  // namespace extkit
