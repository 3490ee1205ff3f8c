#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

/// Entities, and the names by which files refer to each other. The game's lists of names are not published in full.
inline constexpr Rule entity_rules[] = {
    {.name = "unknown-entity-type",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "an entity is an `entity`, a `game_entity`, an `actor`, a `human` or an `fx`",
     .explanation = "A bare word in the outer block of a `.def` sets the entity's type. The last one wins, so a "
                    "template can change it.",
     .example = "{actr {mass 70}}",
     .game_message = "unexpected token"},
    {.name = "outside-block",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "move the `}` that ends the outer block to the end of the file",
     .explanation = "An entity or a breed is one block. What follows it is refused or never read.",
     .example = "{actor\n\t{mass 70}}\n\t{props \"flesh\"}",
     .game_message = "End of SDL file expected",
     .inferred = true},
    {.name = "actor-key",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "include the template that makes it an actor, or remove the key",
     .explanation = "Only an `actor` or a `human` has a chassis, a brain, sensors or weapons.",
     .example = "{game_entity {Sensor}}",
     .game_message = "unexpected token"},
    {.name = "unknown-extender",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "check the spelling; if the game does have it, add it with a schema file",
     .explanation = "The engine has a fixed set of extenders. Those that the lowest layer uses count as known.",
     .example = "{actor {extender \"invntory\"}}"},
    {.name = "unknown-brain-type",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "check the spelling; if the game does have it, add it with a schema file",
     .explanation = "The word after `brain` selects engine code. The known ones are those seen in real files.",
     .example = "{actor {brain \"vehicel\"}}",
     .inferred = true},
    {.name = "other-game-key",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "remove it, or say with --game goh that the mod is for Gates of Hell",
     .explanation = "A file for Assault Squad 2 uses a key or an extender that only Gates of Hell has.",
     .example = "; file: base/resource/set/small.firearms.accuracy\n; file: mod/resource/entity/u/u.def\n{actor "
                "{TPC_ZClip 1}}",
     .game_message = "unexpected token"},
    {.name = "missing-extension",
     .severity = Severity::error,
     .effect = Effect::fatal,
     .help = "the path starts at the entity's folder, or at `resource/` if it begins with `/`",
     .explanation = "`{extension}` names a model or a further file that no layer has. With neither `--base` nor "
                    "`--standalone` this is a warning, and in a game tree only a note "
                    "unless it is a typo of a file that is there.",
     .example = "{actor {extension \"tank.mdl\"}}",
     .game_message = "File not found"},
    {.name = "no-resource-folder",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "put the mod's files in a folder named `resource`, beside `mod.info`",
     .explanation = "The game looks for a mod's files only in `resource/` and, in Assault Squad 2, `resource.pak`.",
     .example = "; file: mod/mod.info\n{Mod}\n; file: mod/resources/set/a.set\n{a}"},
    {.name = "unknown-item",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "an item's tags are the dotted parts of its file's name under set/stuff/",
     .explanation =
         "An inventory, a weapon mount or a `filling` asks for tags that no item has all of. The game logs that and "
         "puts a dummy in its place, and firing or reloading the dummy crashes it.",
     .example = "; file: base/resource/set/stuff/rifle/rifle.pattern\n{weapon}\n; file: "
                "mod/resource/set/breed/a.set\n{breed {inventory {item \"mauzr\"}}}",
     .game_message = "No Stuff found for tags",
     .inferred = true},
    {.name = "unknown-pattern",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "`from` names another item by its tags, such as \"pattern rifle\" for rifle.pattern",
     .explanation = "An item copies another that does not exist.",
     .example = "; file: base/resource/set/stuff/rifle/rifle.pattern\n{weapon}\n; file: "
                "mod/resource/set/stuff/rifle/mine\n{from \"pattern rilfe\"}",
     .game_message = "pattern not found",
     .inferred = true},
    {.name = "unknown-entity",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "an entity is known by the name of its `.def` file, anywhere under entity/",
     .explanation = "A unit list, a breed's skin or an item names an entity that no layer has. An item "
                    "whose entity is missing does not stop the game.",
     .example = "; file: base/resource/entity/man/man.def\n{human}\n; file: mod/resource/set/breed/a.set\n{breed {skin "
                "\"men\"}}",
     .game_message = "Can't preload the <name> entity|Undefined skin skeleton for breed",
     .inferred = true},
    {.name = "unknown-breed",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "a breed is known by the path of its `.set` file below set/breed/",
     .explanation = "A unit list names a breed that no layer has.",
     .example = "; file: base/resource/set/breed/mp/scout.set\n{breed}\n; file: "
                "mod/resource/set/multiplayer/units/squads.set\n{\"scouts\" {content \"mp/scuot:2\"}}",
     .game_message = "Can't preload|no breed found for the human",
     .inferred = true},
    {.name = "unknown-pather",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "use a profile of set/pather.set, or add it there",
     .explanation = "`PatherID` names a path-finding profile that does not exist, and the entity does not load.",
     .example = "; file: base/resource/set/pather.set\n{Pathers {Profile \"human\"}}\n; file: "
                "mod/resource/entity/u/u.def\n{actor {PatherID \"humna\"}}"},
    {.name = "unknown-vision",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "use a vision of set/vision/vision.set, or add it there",
     .explanation = "A visor names a field of view that does not exist, and the entity does not load.",
     .example = "; file: base/resource/set/vision/vision.set\n{visions {\"human\"}}\n; file: "
                "mod/resource/entity/u/u.def\n{actor {Sensor {Visor \"eyes\" {vision \"hunan\"}}}}",
     .game_message = "Vision <name> not found"},
    {.name = "unknown-obstacle",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "use an id of set/registry/obstacles.reg, or add it there",
     .explanation =
         "The game only logs an unknown `obstacleID` at first, and crashes when a vehicle crushes the object.",
     .example = "; file: base/resource/set/registry/obstacles.reg\n{obstacles {tree}}\n; file: "
                "mod/resource/entity/u/u.def\n{entity {obstacleID \"tre\"}}"},
    {.name = "unknown-perk-level",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "use one of the levels of that ability in set/ability/",
     .explanation = "A breed asks for a level that the ability lacks, and the soldier gets the top level instead.",
     .example = "; file: base/resource/set/ability/health.set\n{health {level \"100%\" 1}}\n; file: "
                "mod/resource/set/breed/a.set\n{breed {perks {\"health\" \"110%\"}}}",
     .game_message = "invalid level param"},
};

consteval const Rule& entity_rule(std::string_view name) {
    return rule_in(entity_rules, name);
}

}  // namespace extkit
