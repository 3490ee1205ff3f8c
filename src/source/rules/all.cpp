#include "source/rules/all.hpp"

#include "source/rules/editing.hpp"
#include "source/rules/entities.hpp"
#include "source/rules/files.hpp"
#include "source/rules/interactions.hpp"
#include "source/rules/locomotion.hpp"
#include "source/rules/machines.hpp"
#include "source/rules/macros.hpp"
#include "source/rules/project.hpp"
#include "source/rules/stances.hpp"
#include "source/rules/syntax.hpp"
#include "source/rules/values.hpp"

namespace extkit {

std::span<const RuleTopic> rule_topics() {
    static constexpr RuleTopic topics[] = {
        {"Files", file_rules},
        {"Syntax", syntax_rules},
        {"Macros and includes", macro_rules},
        {"Keys and values", value_rules},
        {"Entities and references", entity_rules},
        {"Chassis and vitality", locomotion_rules},
        {"Settings", project_rules},
        {"Interactions and scenes", interaction_rules},
        {"Statecharts", machine_rules},
        {"The stance graph", stance_rules},
        {"Editing", editing_rules},
    };
    return topics;
}

}  // namespace extkit
