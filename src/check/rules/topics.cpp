#include "check/rules/topics.hpp"

#include <span>

#include "check/rules/interactions.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/interactions.hpp"
#include "diagnostics/rules/locomotion.hpp"
#include "diagnostics/rules/machines.hpp"
#include "diagnostics/rules/stances.hpp"
#include "diagnostics/rules/values.hpp"
#include "extkit/check/rule_context.hpp"

namespace extkit {
namespace {

struct Topic {
    void (*check)(CheckContext&);
    /// The rules that it may raise. It does not run if all of them are off.
    std::span<const Rule> rules[3];
};

constexpr Topic topics[] = {
    {check_placeholders, {std::span(&value_rule("unfilled-placeholder"), 1)}},
    {check_keys, {value_rules, entity_rules}},
    {check_unit_lists, {entity_rules}},
    {check_locomotion, {value_rules, entity_rules, locomotion_rules}},
    {[](CheckContext& context) { check_interactions(context.reader, context.incomplete); },
     {value_rules, interaction_rules}},
    {check_machines, {value_rules, machine_rules, stance_rules}},
};

}  // namespace

void check_topics(CheckContext& context) {
    for (const Topic& topic : topics) {
        const auto& [first, second, third] = topic.rules;
        if (context.run.is_any_on(first) || context.run.is_any_on(second) || context.run.is_any_on(third))
            topic.check(context);
    }
    for (const auto& rule : context.run.options().rules) rule(context.reader);
    for (const auto& rule : context.run.options().context_rules) rule(RuleContext(context));
}

}  // namespace extkit
