#include "check/rules/rosters.hpp"

#include "check/rules/rosters/rules.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/project.hpp"
#include "diagnostics/rules/rosters.hpp"

namespace extkit {
namespace {

constexpr BlockRule roster_block_rules[] = {
    {"card", rosters::read_card},
    {"breed card", rosters::read_breed_card},
    {"content", rosters::read_content},
    {"card pictures", rosters::read_card_pictures},
    {"whole name", rosters::check_whole_name},
    {"unit set", rosters::check_unit_set},
    {"unit limits", rosters::check_unit_limits},
    {"columns", rosters::check_columns},
    {"unread key", rosters::report_unread_key},
    {"army id", rosters::read_army_id},
    {"highest army id", rosters::check_highest_army_id},
    {"research tree", rosters::check_research_tree},
};

void check_rosters(ModContext& mod) {
    rosters::check_lists(mod);
    rosters::check_research_links(mod);
}

}  // namespace

Topic roster_topic() {
    return {.rules = {roster_rules, std::span(&entity_rule("unknown-entity"), 1),
                      std::span(&project_rule("unloaded-file"), 1)},
            .check_mod = check_rosters,
            .block_rules = roster_block_rules};
}

}  // namespace extkit
