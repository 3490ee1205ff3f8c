// A name that must be unique is declared once.

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.hpp"
#include "check/rules/topics.hpp"
#include "diagnostics/rules/names.hpp"

namespace extkit {
namespace {

/// Nothing if the kind may repeat, or its rule is off.
std::optional<RuleChoice> duplicate_rule(const ModContext& mod, const NameKind& kind) {
    if (!kind.duplicate) return std::nullopt;
    const RuleChoice choice = kind.duplicate->over({.rule = &name_rule("duplicate-name")});
    return !choice.is_quiet && mod.run.is_on(*choice.rule) ? std::optional(choice) : std::nullopt;
}

/// The declaration that `symbol` repeats, if any.
std::optional<Declaration> earlier_declaration(ModContext& mod, const RootSymbols& root, const Symbol& symbol) {
    const NameKind& kind = symbol.kind();
    if (kind.scope == NameKind::Scope::root && !symbol.has_own_declaration) {
        const auto declares_it = [&](const RootSymbols* other) {
            return other != &root && !mod.index.names_in(*other, kind).find(root.key(symbol)).empty();
        };
        if (kind.unique_in_parent || std::ranges::none_of(mod.index.scope_of(root).roots, declares_it))
            return std::nullopt;
    }
    std::vector<const NameTable*> tables =
        kind.unique_in_parent ? std::vector{&mod.index.names_in(root, kind)} : mod.index.tables_for(root, kind);
    // The files that join a root are read before it.
    std::ranges::reverse(tables);
    // Past this many of one name under other flags or parents, the search would take quadratic time.
    constexpr std::size_t most_compared = 64;
    for (const NameTable* table : tables) {
        std::span<const Declaration> others = table->find(root.key(symbol));
        const auto precedes_it = [&](const Declaration& other) { return other.symbol < &symbol; };
        if (kind.unique_in_parent) {
            others = others.first(
                static_cast<std::size_t>(std::ranges::partition_point(others, precedes_it) - others.begin()));
            others = others.last(std::min(others.size(), most_compared));
        }
        for (const Declaration& other : others.first(std::min(others.size(), most_compared))) {
            if (other.symbol == &symbol) return std::nullopt;
            if (other.symbol == nullptr || other.root != &root) {
                // Two roots that include one file do not repeat each other.
                if (other.place().offset != symbol.offset || other.place().name() != root.place(symbol).name())
                    return other;
            } else if ((other.symbol->rounds & symbol.rounds) != 0 &&
                       (!kind.unique_in_parent || other.symbol->parent == symbol.parent)) {
                return other;
            }
        }
    }
    return std::nullopt;
}

void check_declared_twice(ModContext& mod, const RootSymbols& root,
                          const std::vector<std::optional<RuleChoice>>& rules) {
    for (const Symbol& symbol : root.all()) {
        const std::optional<RuleChoice>& choice = rules[symbol.kind().id];
        // A declaration can ask to be left out, with `Quiet`.
        if (!choice || !symbol.declares() || symbol.binding->unknown.is_quiet) continue;
        const std::optional<Declaration> earlier = earlier_declaration(mod, root, symbol);
        if (!earlier) continue;
        Diagnostic& diagnostic =
            mod.raise(*choice->rule, root, symbol,
                      Message("there is already {} `{}`", with_article(symbol.kind().name), root.name(symbol)));
        choice->adjust(diagnostic);
        diagnostic.notes.push_back({"it is first declared here", earlier->place()});
        diagnostic.group = concat({symbol.kind().name, "\n", root.key(symbol), "\n", diagnostic.place.name()});
    }
}

void check_named_twice(ModContext& mod, const RootSymbols& root, const NameKind& kind, const RuleChoice& choice) {
    for (const PathPattern& pattern : kind.paths) {
        const std::optional<std::string_view> name = pattern.name_in(root.file->path);
        const std::span<const Declaration> all =
            name ? mod.index.names(kind).find(*name) : std::span<const Declaration>();
        if (all.size() < 2 || all.front().file->path == root.file->path) continue;
        Diagnostic& diagnostic =
            mod.raise(*choice.rule, root, Message("there is already {} `{}`", with_article(kind.name), *name));
        choice.adjust(diagnostic);
        diagnostic.notes.push_back({"this file has the same name", all.front().place()});
    }
}

}  // namespace

void check_duplicates(ModContext& mod) {
    std::vector<std::optional<RuleChoice>> rules;
    for (const NameKind& kind : mod.index.schema().name_kinds()) {
        const std::optional<RuleChoice>& choice = rules.emplace_back(duplicate_rule(mod, kind));
        if (!choice || kind.paths.empty()) continue;
        for (const RootSymbols* root : mod.roots) check_named_twice(mod, *root, kind, *choice);
    }
    for (const RootSymbols* root : mod.roots) check_declared_twice(mod, *root, rules);
}

}  // namespace extkit
