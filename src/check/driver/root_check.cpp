#include "check/driver/root_check.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "base/disk.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/driver/finding_key.hpp"
#include "check/rules/known_keys.hpp"
#include "check/rules/topics.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/rules/syntax.hpp"
#include "diagnostics/rules/values.hpp"
#include "expand/expand.hpp"
#include "expand/tree.hpp"
#include "workspace/file_kinds.hpp"

namespace extkit {
namespace {

/// `{mass 70,5}` cannot be two values if the schema gives its key just one.
void confirm_decimal_comma(Finding& finding, const Schema& schema) {
    if (finding.rule != syntax_rule("decimal-comma").name || !finding.fix || finding.help.ends_with("thousands"))
        return;
    const Location& at = finding.location;
    const std::string_view before = first_code_points(at.excerpt, at.column - at.excerpt_column);
    const SchemaKey* key = schema.find(*schema.shape("entity"), trim(before.substr(before.find_last_of("{<") + 1)));
    if (key == nullptr || !key->takes || key->takes->size() != 1 || key->takes->front().repeats) return;
    finding.fix->safe = true;
    finding.help = finding.fix->title;
}

/// Takes back what cannot be shown for this kind of root.
void temper(Finding& finding, const File& root) {
    // The games' own scripts and tables ship with unfilled placeholders, so only the entity loader is known to mind.
    const std::string_view extension = extension_of(root.path);
    if (finding.rule == value_rule("unfilled-placeholder").name && finding.severity != Severity::error &&
        extension != "def" && extension != "ext") {
        finding.effect = Effect::silent;
    }
    // The game reads the files in these folders only through a roster, and mods keep spare ones there.
    constexpr std::string_view rosters = "set/multiplayer/units";
    const bool is_spare = is_within(root.path, rosters) && parent_of(root.path) != rosters;
    if (is_spare && finding.rule == macro_rule("unknown-macro").name) {
        finding.severity = Severity::warning;
        finding.effect = Effect::silent;
        finding.help = "no roster includes this file, so the game probably never reads it";
    }
}

/// Keeps the first of each, in the words of the most severe.
void drop_repeats(std::vector<RootFinding>& findings) {
    if (findings.size() < 2) return;
    std::unordered_map<FindingKey, std::size_t, FindingKey::Hash> told;
    std::vector<std::pair<std::size_t, std::size_t>> kept;  // The first, and the most severe.
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const auto [entry, is_new] = told.try_emplace(key_of(findings[i].finding), kept.size());
        if (is_new) kept.emplace_back(i, i);
        std::size_t& worst = kept[entry->second].second;
        if (findings[i].finding.severity > findings[worst].finding.severity) worst = i;
    }
    if (kept.size() == findings.size()) return;
    std::vector<RootFinding> unique;
    unique.reserve(kept.size());
    for (const auto& [first, worst] : kept)
        unique.push_back({std::move(findings[worst].finding), std::move(findings[first].flag)});
    findings = std::move(unique);
}

/// Each flag may bring further ones to light, and each costs a reading.
constexpr std::size_t most_flags = 32;

void skip_flags(CheckRun& run, const File& file, std::span<const std::string> flags) {
    constexpr std::size_t most_named = 8;
    std::string names;
    for (const std::string& flag : flags.first(std::min(flags.size(), most_named)))
        names += (names.empty() ? "" : ", ") + code(flag);
    if (flags.size() > most_named) names += " and " + std::to_string(flags.size() - most_named) + " more";
    run.skip((flags.size() == 1 ? "the text under the flag " : "the text under the flags ") + names,
             code(file.path) + " tests more than " + counted(most_flags, "flag") + "; switch others on with --flag");
}

}  // namespace

RootOutcome check_root(CheckRun& run, const File& file, const std::shared_ptr<const ParsedFile>& parsed,
                       bool as_fragment, bool has_includer) {
    const std::vector<std::string>& given = run.store().options().flags;
    RootOutcome outcome{.as_fragment = as_fragment, .has_includer = has_includer};
    // Modelling tools leave Wavefront materials behind, which the game never reads.
    if (extension_of(file.path) == "mtl" && parsed->source.bytes().find("newmtl ") != std::string_view::npos)
        return outcome;
    std::vector<std::string> tested;
    std::unordered_set<std::string> known(given.begin(), given.end());
    std::vector<std::string> flags = given;

    for (std::size_t round = 0; round <= std::min(tested.size(), most_flags); ++round) {
        const std::string flag = round > 0 ? tested[round - 1] : "";
        flags.resize(given.size());
        if (round > 0) flags.push_back(flag);
        Root root{&file, parsed, flags, as_fragment, true};
        root.has_includer = has_includer;
        Reader reader(expand(run.store(), root));
        const detail::Tree& tree = detail::Access::tree(reader.document());
        CheckContext context{reader, run, file, file.path, as_fragment, tree.incomplete};
        if (!tree.abandoned) check_topics(context);

        outcome.reached.insert(outcome.reached.end(), tree.included.begin(), tree.included.end());
        for (const std::string& name : tree.tested_flags) {
            if (known.insert(name).second) tested.push_back(name);
        }
        std::vector<Finding> findings = reader.finish(0).findings;
        drop_vouched_keys(run, reader.document(), findings);
        for (Finding& finding : findings) {
            temper(finding, file);
            confirm_decimal_comma(finding, run.shared<GameSchema>());
            outcome.findings.push_back({std::move(finding), flag});
        }
        drop_repeats(outcome.findings);
        if (tree.abandoned) break;
    }
    if (tested.size() > most_flags) skip_flags(run, file, std::span(tested).subspan(most_flags));
    std::ranges::sort(outcome.reached);
    outcome.reached.erase(std::unique(outcome.reached.begin(), outcome.reached.end()), outcome.reached.end());
    return outcome;
}

}  // namespace extkit
