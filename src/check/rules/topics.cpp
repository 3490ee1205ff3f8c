#include "check/rules/topics.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "check/rules/base_game_keys.hpp"
#include "check/rules/interactions/interactions.hpp"
#include "check/rules/items/items.hpp"
#include "check/rules/missions.hpp"
#include "check/rules/mod_folder.hpp"
#include "check/rules/model/models.hpp"
#include "check/rules/registries.hpp"
#include "check/rules/rosters.hpp"
#include "check/rules/scripts/scripts.hpp"
#include "check/rules/texts/texts.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/interactions.hpp"
#include "diagnostics/rules/locomotion.hpp"
#include "diagnostics/rules/machines.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/rules/stances.hpp"
#include "diagnostics/rules/values.hpp"
#include "document/reporting.hpp"
#include "extkit/check/rule_context.hpp"

namespace extkit {
namespace {

const std::vector<Topic>& all_topics() {
    static const std::vector<Topic> topics = {
        {{value_rules, macro_rules}, check_placeholders},
        {{value_rules, entity_rules, locomotion_rules}, check_locomotion},
        {{value_rules, interaction_rules},
         [](CheckContext& root) { check_interactions(root.reader, root.incomplete); }},
        {{value_rules, machine_rules, stance_rules}, check_machines},

        mission_topic(),
        item_topic(),
        registry_topic(),
        model_topic(),
        roster_topic(),
        text_topic(),
        mod_info_topic(),
        script_topic(),
    };
    return topics;
}

bool is_wanted(const CheckRun& run, const Topic& topic) {
    return std::ranges::any_of(topic.rules, [&](std::span<const Rule> rules) { return run.is_any_on(rules); });
}

const BlockRule* block_rule(std::string_view name) {
    static const auto by_name = [] {
        std::unordered_map<std::string_view, const BlockRule*> rules;
        for (const Topic& topic : all_topics()) {
            for (const BlockRule& rule : topic.block_rules) rules[rule.name] = &rule;
        }
        return rules;
    }();
    const auto found = by_name.find(name);
    return found != by_name.end() ? found->second : nullptr;
}

const Binding* binding_among(std::span<const Binding* const> bindings, std::string_view kind, std::string_view label) {
    const auto found = std::ranges::find_if(bindings, [&](const Binding* binding) {
        return binding->kind->name == kind && (label.empty() || binding->label == label);
    });
    return found != bindings.end() ? *found : nullptr;
}

void walk_root(CheckContext& context) {
    WalkOptions options{.reports = context.reports,
                        .symbols = context.symbols,
                        .learns = context.learns,
                        .trail = context.trail,
                        .difference = context.difference,
                        .entered_shapes = context.entered_shapes,
                        .sections = context.sections};
    // A root runs a few checks very often, and looking one up by its name costs more than most of them.
    std::array<std::pair<const BlockCheck*, const BlockRule*>, 32> recent{};
    options.run_check = [&](Walk& walk, const BlockCheck& check, Node block) {
        BlockContext at{context, walk, check, block};
        auto& [known, rule] = recent[mix(0, std::hash<const void*>()(&check)) % recent.size()];
        if (std::exchange(known, &check) != &check) rule = block_rule(check.name);
        if (rule != nullptr) return rule->check(at);
        context.run.skip("the schema's check " + code(check.name), "this release of extkit has none of that name");
    };
    if (context.run.store().layer_count() > 1)
        options.base_keys = [&]() -> const LearnedKeys& {
            return context.run.shared<BaseGameKeys>().of(*context.kind);
        };
    Walk(context.reader, *context.kind, std::move(options)).run();
}

}  // namespace

const Binding* BlockContext::binding(std::string_view kind, std::string_view label) const {
    return binding_among(check.bindings, kind, label);
}

const Binding* ForeignFile::binding(std::string_view name_kind, std::string_view label) const {
    return binding_among(kind.shape->bindings, name_kind, label);
}

std::shared_ptr<const SourceFile> ForeignFile::start(std::string text) {
    auto source = std::make_shared<const SourceFile>(file.display_name(), std::move(text));
    writer.emplace(symbols, source);
    return source;
}

void check_topics(CheckContext& context) {
    if (context.kind != nullptr) walk_root(context);
    if (!context.reports) return;

    const detail::Folds& folds = detail::Access::tree(context.document()).folds;
    const std::size_t openings = folds.openings;
    KnownKeys known_keys(context);
    detail::ReaderState& state = detail::ReaderState::of(context.reader);
    state.knows_key = [&](Node block) { return known_keys.knows(block); };
    for (const Topic& topic : all_topics()) {
        if (topic.check_root != nullptr && is_wanted(context.run, topic)) topic.check_root(context);
    }
    for (const auto& rule : context.run.options().rules) rule(context.reader);
    for (const auto& rule : context.run.options().context_rules) rule(RuleContext(context));
    state.knows_key = nullptr;
    context.needs_plain_tree = folds.openings > openings;
}

void check_topics(ModContext& mod) {
    check_names(mod);
    check_duplicates(mod);
    for (const Topic& topic : all_topics()) {
        if (topic.check_mod != nullptr && is_wanted(mod.run, topic)) topic.check_mod(mod);
    }
}

bool read_foreign_file(ForeignFile& file) {
    for (const Topic& topic : all_topics()) {
        const auto reader = std::ranges::find(topic.readers, file.kind.reader, &FileReader::name);
        if (reader == topic.readers.end()) continue;
        reader->read(file);
        return true;
    }
    return false;
}

}  // namespace extkit
