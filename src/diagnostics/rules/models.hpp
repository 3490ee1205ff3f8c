#pragma once

#include "diagnostics/rules/table.hpp"

namespace extkit {

/// The chain from an entity to its textures, and the parts of an entity that others name. What the game does about
/// these mistakes is known from one community source, so none is an error.
inline constexpr Rule model_rules[] = {
    {.name = "missing-model-file",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "the path starts at the folder of the file that holds it, or at `resource/` if it begins with `/`",
     .explanation =
         "A model names a mesh (`.ply`), a volume (`.vol`) or an animation (`.anm`) that no layer has, or an "
         "entity that changes bones has no model. The game searches no other folder, and stops when the "
         "entity is first used.",
     .example = "; file: base/resource/entity/man/man.def\n{human}\n; file: mod/resource/entity/u/u.mdl\n"
                "{Skeleton {bone \"body\" {VolumeView \"body.ply\"}}}",
     .game_message = "Resource not found|File is not found"},
    {.name = "missing-material",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "put the `.mtl` file into the folder of the mesh",
     .explanation = "Each part of a mesh names a material, which must lie beside the mesh. Without it Assault Squad 2 "
                    "stops, and Gates of Hell draws the part grey.",
     .game_message = "Material not found"},
    {.name = "missing-texture",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "the path starts at the material's folder, or at `texture/common/` if it begins with `$/`",
     .explanation =
         "A material names a texture that no layer has, as `.tex`, `.ebm`, `.dds`, `.tga`, `.bmp`, `.jpg` or "
         "`.png`. The game draws a checker pattern.",
     .example = "; file: base/resource/entity/man/man.def\n{human}\n; file: mod/resource/entity/u/hull.mtl\n"
                "{material simple {diffuse \"hull\"}}",
     .game_message = "Texture not found"},
    {.name = "wrong-file-format",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "export it with the game's own tools; if it is a pointer of Git LFS, fetch the real file",
     .explanation = "A `.ply`, `.vol` or `.anm` file does not start as the game's do. Its `.ply` is not the format of "
                    "that name that modelling programs write.",
     .example = "; file: mod/resource/entity/u/body.ply\nply\nformat ascii 1.0",
     .inferred = true},
    {.name = "unsupported-texture",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "save it as DXT1, DXT3 or DXT5, with the legacy header",
     .explanation = "Assault Squad 2 refuses a `.dds` that has a DX10 header, is compressed as BC5, or is compressed "
                    "and has a side that does not divide by 4."},
    {.name = "unknown-bone",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "use one of the bones of the entity's `.mdl` file",
     .explanation = "An entity names a bone that its model lacks. A `{bone}` block for one stops the game. A seat, a "
                    "visor or a weapon on one is misplaced, and a volume on one is dropped.",
     .example = "; file: mod/resource/entity/u/u.mdl\n{Skeleton {bone revolute \"turret\"}}\n; file: "
                "mod/resource/entity/u/u.def\n{actor {Extension \"u.mdl\"} {bone \"turet\" {speed 0.01}}}",
     .game_message = "Block terminator expected|Bone <name> not found|Can't find bone"},
    {.name = "invalid-bone",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "only a joint moves: give the bone a type in the model, as in `{bone revolute \"name\"}`",
     .explanation = "A bone has an unknown type, has `limits` or `speed` but no type, has a speed of 0, or has one "
                    "limit where its type takes two.",
     .example = "; file: mod/resource/entity/u/u.mdl\n{Skeleton {bone \"turret\" {limits -30 30}}}",
     .game_message = "Zero speed in ik-bone"},
    {.name = "bone-before-model",
     .severity = Severity::warning,
     .effect = Effect::fatal,
     .help = "move the `Extension` above the first `bone` block",
     .explanation = "An entity is read from the top, so a `{bone}` block can change only a bone that is already there.",
     .example = "; file: mod/resource/entity/u/tank.mdl\n{Skeleton {bone revolute \"turret\"}}\n; file: "
                "mod/resource/entity/u/u.def\n{actor {bone \"turret\" {speed 0.01}} {Extension \"tank.mdl\"}}",
     .game_message = "Block terminator expected|Bone modifiers must be placed after skeleton load"},
    {.name = "unknown-volume",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "use one of the volumes of the entity's `.mdl` file, or remove the block",
     .explanation = "An entity sets up a volume that its model lacks, so the armour and tags in that block protect "
                    "nothing. Volumes that only a template names are not checked.",
     .example = "; file: mod/resource/entity/u/u.mdl\n{Volume \"body\" {Box 1 1 1}}\n; file: "
                "mod/resource/entity/u/u.def\n{actor {Volume \"bdoy\" {thickness 20}}}",
     .inferred = true},
    {.name = "unknown-place",
     .severity = Severity::warning,
     .effect = Effect::silent,
     .help = "name one of the places in `Placer`, or add it there",
     .explanation = "Something names a seat or a weapon mount that the entity does not have. A gun whose gunner has no "
                    "seat is never manned.",
     .example = "{actor {Placer {place \"gunner\"}} {Weaponry {place \"gun\" {gunner \"guner\"}}}}",
     .inferred = true},
    {.name = "duplicate-entity",
     .severity = Severity::warning,
     .effect = Effect::logged,
     .help = "rename it; to replace the other entity, put this file at the same path",
     .explanation = "An entity is known by its file's name alone, whatever the folder. Of two with one name the game "
                    "keeps the first that it mounts, and ignores the other.",
     .example =
         "; file: base/resource/entity/cars/jeep.def\n{actor}\n; file: mod/resource/entity/mine/jeep.def\n{actor}",
     .game_message = "Entity redefinition"},
};

consteval const Rule& model_rule(std::string_view name) {
    return rule_in(model_rules, name);
}

}  // namespace extkit
