#include "diagnostics/rules/all.hpp"

#include "diagnostics/rules/editing.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/files.hpp"
#include "diagnostics/rules/folder.hpp"
#include "diagnostics/rules/interactions.hpp"
#include "diagnostics/rules/items.hpp"
#include "diagnostics/rules/locomotion.hpp"
#include "diagnostics/rules/machines.hpp"
#include "diagnostics/rules/macros.hpp"
#include "diagnostics/rules/missions.hpp"
#include "diagnostics/rules/models.hpp"
#include "diagnostics/rules/names.hpp"
#include "diagnostics/rules/project.hpp"
#include "diagnostics/rules/registries.hpp"
#include "diagnostics/rules/rosters.hpp"
#include "diagnostics/rules/scripts.hpp"
#include "diagnostics/rules/stances.hpp"
#include "diagnostics/rules/syntax.hpp"
#include "diagnostics/rules/texts.hpp"
#include "diagnostics/rules/values.hpp"

namespace extkit {

std::span<const RuleTopic> rule_topics() {
    static constexpr RuleTopic topics[] = {
        {"Files", file_rules},
        {"The mod's folder", folder_rules},
        {"Syntax", syntax_rules},
        {"Macros and includes", macro_rules},
        {"Keys and values", value_rules},
        {"Names", name_rules},
        {"Entities and references", entity_rules},
        {"Rosters, armies and research", roster_rules},
        {"Interaction scripts", script_rules},
        {"Items and ammunition", item_rules},
        {"Registries, sounds and cameras", registry_rules},
        {"Models and materials", model_rules},
        {"Chassis and vitality", locomotion_rules},
        {"Missions and maps", mission_rules},
        {"Texts", text_rules},
        {"Settings", project_rules},
        {"Interactions and scenes", interaction_rules},
        {"Statecharts", machine_rules},
        {"The stance graph", stance_rules},
        {"Editing", editing_rules},
    };
    return topics;
}

const Rule* built_in_rule(std::string_view name) {
    for (const RuleTopic& topic : rule_topics()) {
        for (const Rule& rule : topic.rules) {
            if (rule.name == name) return &rule;
        }
    }
    return nullptr;
}

}  // namespace extkit
