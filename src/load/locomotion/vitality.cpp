#include "load/locomotion/vitality.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diagnostics/rules/entities.hpp"
#include "diagnostics/rules/locomotion.hpp"
#include "document/reporting.hpp"
#include "load/locomotion/unit.hpp"

namespace extkit {
namespace {

constexpr std::string_view vitality_keys[] = {"Health",    "Stamina", "Dead",      "Dying",
                                              "Veterancy", "Damage",  "DamageTPC", "DamageBlast"};
constexpr std::span<const std::string_view> damage_keys = std::span(vitality_keys).last(3);
constexpr std::string_view health_keys[] = {"max", "current", "inc"};
constexpr std::string_view stamina_keys[] = {"max", "current", "load", "inc", "movement_limits"};
/// These two are in the order of their enums.
constexpr std::string_view effort_names[] = {"stay", "walk", "slow", "normal", "fast"};
constexpr std::string_view gait_names[] = {"Slow", "Normal", "Fast", "Walk", "Bow", "Assault", "Sneak", "Spot"};

/// Reads the `max` and `current` of one block, which health and stamina share.
template <typename Pool>
void read_level(Reader& reader, Node block, Pool& pool) {
    const Node max = block["max"];
    const Node current = block["current"];
    const bool has_max = max && read_number(reader, max, pool.max);
    const bool has_current = current && read_number(reader, current, pool.current);
    if (pool.origin == 0) pool.origin = block.id();
    // Lowering only the maximum of an inherited block is a fair way to lower both.
    if (!has_max || !has_current || pool.current <= pool.max) return;
    raise(reader, locomotion_rule("current-above-max"), current.value(0),
          Message("`{}` starts at {}, above its maximum of {}", block.key(), current.value(0).text(),
                  max.value(0).text()))
        .note(max.value(0), "the maximum");
}

void read_health(Reader& reader, Node block, Health& health) {
    read_level(reader, block, health);
    for (const Node key : block.blocks()) {
        if (key.is("inc")) read_number(reader, key, health.regeneration);
        if (!key_index(key, health_keys)) reader.unknown_key(key, health_keys, Severity::warning);
    }
}

void read_loads(Reader& reader, Node block, Stamina& stamina) {
    const auto loads = read_numbers<4>(reader, block, "kg kg kg kg");
    if (!loads) return;
    stamina.loads = *loads;
    for (std::size_t i = 1; i < loads->size(); ++i) {
        if ((*loads)[i] > (*loads)[i - 1]) continue;
        raise(reader, locomotion_rule("loads-not-rising"), block.value(i),
              Message("the load of {} kg comes after one of {} kg", block.value(i).text(), block.value(i - 1).text()));
        return;
    }
}

void read_rates(Reader& reader, Node table, Stamina& stamina) {
    std::array<Node, effort_count> seen;
    if (!has_columns(reader, table, 0, "{stay rate rate rate rate} ...")) return;
    for (const Node row : table.blocks()) {
        const auto effort = key_index(row, effort_names);
        if (effort) {
            note_row(reader, row, seen[*effort]);
        } else {
            raise(reader, locomotion_rule("unknown-stamina-row"), row,
                  Message("stamina has no row `{}`, so this sets the rates for standing still", row.key()))
                .suggest(effort_names);
        }
        if (const auto rates = read_numbers<4>(reader, row, "rate rate rate rate")) {
            stamina.rates[effort.value_or(0)] = *rates;
        }
    }
}

void read_limits(Reader& reader, Node table, std::vector<StaminaLimit>& limits) {
    std::array<Node, gait_count> seen;
    for (const Node row : table.blocks()) {
        const auto index = key_index(row, gait_names);
        if (!index) {
            raise(reader, locomotion_rule("unknown-gait"), row, Message("`{}` is not a gait", row.key()))
                .suggest(gait_names);
            continue;
        }
        note_row(reader, row, seen[*index]);
        const auto bounds = read_numbers<2>(reader, row, "lower upper");
        if (!bounds) continue;
        const auto gait = static_cast<Gait>(*index);
        std::erase_if(limits, [gait](const StaminaLimit& old) { return old.gait == gait; });
        limits.push_back({gait, (*bounds)[0], (*bounds)[1], row.id()});
    }
}

void read_stamina(Reader& reader, Node block, Stamina& stamina) {
    read_level(reader, block, stamina);
    for (const Node key : block.blocks()) {
        if (key.is("load")) read_loads(reader, key, stamina);
        if (key.is("inc")) read_rates(reader, key, stamina);
        if (key.is("movement_limits")) read_limits(reader, key, stamina.limits);
        if (!key_index(key, stamina_keys)) reader.unknown_key(key, stamina_keys, Severity::warning);
    }
}

void read_factors(Reader& reader, Node table, std::vector<DamageFactor>& factors) {
    for (const Node row : table.blocks()) {
        DamageFactor read{.volume = lower(row.items().front().text()), .origin = row.id()};
        if (read_number(reader, row, read.factor)) factors.push_back(std::move(read));
    }
}

void read_damage(Reader& reader, Node key, Vitality& vitality, std::optional<Game> game) {
    if (game == Game::as2) {
        raise(reader, entity_rule("other-game-key"), key,
              Message("`{}` is a key of Gates of Hell, which Assault Squad 2 lacks", key.key()))
            .help("remove it, or pass --game goh if that is the game");
    }
    if (key.is("damage")) read_factors(reader, key, vitality.damage);
    if (key.is("damagetpc")) read_factors(reader, key, vitality.direct_damage);
    if (key.is("damageblast")) read_number(reader, key, vitality.blast_damage);
}

/// `max` is the last block that sets the maximum. Without one, a file that includes this one may set it.
void check_limits(Reader& reader, const Stamina& stamina, Node max) {
    for (const StaminaLimit& limit : stamina.limits) {
        const Node row = reader.document().node(limit.origin);
        if (limit.lower > limit.upper) {
            raise(reader, locomotion_rule("bad-stamina-limit"), row.value(0),
                  Message("the lower limit of `{}`, {}, is above its upper limit of {}", row.key(), row.value(0).text(),
                          row.value(1).text()));
        } else if (max.value(0).number() && limit.upper > stamina.max) {
            raise(reader, locomotion_rule("bad-stamina-limit"), row.value(1),
                  Message("`{}` needs {} stamina, which is never reached", row.key(), row.value(1).text()))
                .note(max.value(0), "the maximum");
        }
    }
}

}  // namespace

std::optional<Vitality> read_vitality(Reader& reader, Node parent, std::optional<Game> game) {
    const std::vector<Node> blocks = vitality_blocks(parent);
    if (blocks.empty()) return std::nullopt;

    Vitality vitality{.origin = blocks.front().id()};
    Node max_stamina;
    for (const Node block : blocks) {
        for (const Node key : block.blocks()) {
            if (key.is("health")) {
                read_health(reader, key, vitality.health);
            } else if (key.is("stamina")) {
                read_stamina(reader, key, vitality.stamina);
                if (key["max"]) max_stamina = key["max"];
            } else if (key_index(key, damage_keys)) {
                read_damage(reader, key, vitality, game);
            } else if (!key_index(key, vitality_keys)) {
                reader.unknown_key(key, vitality_keys, Severity::warning);
            }
        }
    }
    check_limits(reader, vitality.stamina, max_stamina);
    return vitality;
}

}  // namespace extkit
