#include <charconv>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/values.hpp"
#include "diagnostics/source_file.hpp"
#include "document/reporting.hpp"
#include "extkit/load/locomotion.hpp"
#include "load/locomotion/breed.hpp"
#include "load/locomotion/unit.hpp"

namespace extkit {
namespace {

struct Ability {
    std::string_view name;
    double Perks::*factor;
};

/// The perks that name a level of a file in `set/ability/`, and that veterancy raises.
constexpr Ability abilities[] = {{"stamina", &Perks::stamina},
                                 {"stamina_regeneration", &Perks::stamina_regeneration},
                                 {"health", &Perks::health},
                                 {"health_regeneration", &Perks::health_regeneration}};

Document read_ability(const Workspace& workspace, std::string_view name) {
    return read_if_there(workspace, fmt::format("res:/set/ability/{}.set", name));
}

std::optional<double> percentage(std::string_view level) {
    unsigned percent = 0;
    const char* end = level.data() + level.size();
    const auto [rest, error] = std::from_chars(level.data(), end, percent);
    if (error != std::errc() || std::string_view(rest, end) != "%") return std::nullopt;
    return percent / 100.0;
}

std::optional<double> factor_of(Reader& reader, Node level, const Workspace& workspace, std::string_view name) {
    const auto spelt = reader.name(level);
    if (!spelt) return std::nullopt;
    const Document ability = read_ability(workspace, name);
    const Node levels = ability.root()[name];
    if (const auto factor = levels.find("level", *spelt).value(1).number()) return factor;

    if (const Node top = levels["level"]) {
        raise(
            reader, entity_rule("unknown-perk-level"), level,
            Message("`{}` has no level `{}`, so the game takes its top level, `{}`", name, *spelt, top.value(0).text()))
            .help(fmt::format("name a level of set/ability/{}.set", name));
        return top.value(1).number();
    }
    if (const auto factor = percentage(*spelt)) return factor;
    raise(reader, value_rule("wrong-type"), level, Message("the level `{}` is not a percentage", *spelt))
        .help(fmt::format("pass the game with --base, so that set/ability/{}.set can be read", name));
    return std::nullopt;
}

void add_veterancy(Loaded<Perks>& perks, const Workspace& workspace, int veterancy) {
    const Document levels = read_ability(workspace, "veterancy");
    const Node bonuses = levels.root()[fmt::format("lvl_{}", veterancy)];
    if (!bonuses) {
        Finding finding = make_finding(entity_rule("unknown-perk-level"), {.file = "res:/set/ability/veterancy.set"},
                                       fmt::format("no layer describes veterancy level {}", veterancy));
        finding.severity = Severity::error;
        finding.help = "pass the game with --base, and a level that it has";
        perks.findings.push_back(std::move(finding));
    }
    for (const Ability& ability : abilities) {
        perks.value.*ability.factor *= 1 + bonuses[ability.name].value(0).number().value_or(0);
    }
}

}  // namespace

Loaded<Perks> load_perks(const Document& breed, const Workspace& workspace, int veterancy) {
    Reader reader(breed);
    Perks perks;
    perks.speed = read_speed_perk(reader, unit_block(breed));
    for (const Node block : unit_block(breed).blocks()) {
        if (!block.is("perks")) continue;
        for (const Ability& ability : abilities) {
            const Node level = block[ability.name].value(0);
            if (const auto factor = factor_of(reader, level, workspace, ability.name)) perks.*ability.factor = *factor;
        }
    }
    Loaded<Perks> loaded = reader.finish(perks);
    if (veterancy > 0) add_veterancy(loaded, workspace, veterancy);
    return loaded;
}

}  // namespace extkit
