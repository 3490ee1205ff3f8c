#include "load/locomotion/locomotion.hpp"

#include <algorithm>

#include "extkit/load/write.hpp"
#include "load/locomotion/vehicle_chassis.hpp"
#include "load/locomotion/vitality.hpp"
#include "load/write/writing.hpp"

namespace extkit {
namespace {

void add_gaits(Writer& writer, const std::vector<GaitRow>& rows, Method method) {
    if (std::ranges::count(rows, method, &GaitRow::method) == 0) return;
    writer.open(capitalised(to_string(method)));
    for (auto row = rows.begin(); row != rows.end(); ++row) {
        const auto overrides = [&](const GaitRow& later) { return later.method == method && later.mode == row->mode; };
        if (row->method != method || std::any_of(row + 1, rows.end(), overrides)) continue;
        if (mode_of(method, row->mode) != row->mode)
            writer.fail("the gait `" + std::string(to_string(row->mode)) + "` has no row of its own");
        writer.block(capitalised(to_string(row->mode)), {row->speed, row->animation, row->turn});
    }
    writer.close();
}

void add_ordered_speeds(Writer& writer, const OrderedSpeeds& speeds) {
    writer.block("Slow", {speeds.slow}).block("Normal", {speeds.normal}).block("Fast", {speeds.fast});
}

void add_vehicle(Writer& writer, const VehicleChassis& chassis, Game game) {
    if (chassis.type == "foot") writer.fail("a vehicle's chassis cannot have the type `foot`");
    writer.open("Chassis");
    if (!chassis.type.empty()) writer.value(chassis.type);
    writer.open("Locomotion");
    for (std::size_t i = 0; i < std::size(drive_numbers); ++i)
        writer.block(drive_keys[i], {chassis.drive.*drive_numbers[i]});
    writer.block("Gears", literals_of(chassis.drive.gears)).block("RearGears", literals_of(chassis.drive.rear_gears));
    if (game == Game::as2) writer.close().open("Speed");
    add_ordered_speeds(writer, chassis.speeds);
    writer.close().close();
}

void add_stamina(Writer& writer, const Stamina& stamina) {
    writer.open("Stamina").block("max", {stamina.max}).block("current", {stamina.current});
    writer.block("load", literals_of(stamina.loads)).open("inc");
    for (std::size_t i = 0; i < effort_count; ++i)
        writer.block(to_string(static_cast<Effort>(i)), literals_of(stamina.rates[i]));
    writer.close();
    if (!stamina.limits.empty()) {
        writer.open("movement_limits");
        for (auto limit = stamina.limits.begin(); limit != stamina.limits.end(); ++limit) {
            if (std::ranges::count(limit + 1, stamina.limits.end(), limit->gait, &StaminaLimit::gait) == 0)
                writer.block(capitalised(to_string(limit->gait)), {limit->lower, limit->upper});
        }
        writer.close();
    }
    writer.close();
}

void add_damage_factors(Writer& writer, std::string_view key, const std::vector<DamageFactor>& factors) {
    if (factors.empty()) return;
    writer.open(key);
    for (const DamageFactor& row : factors) {
        if (row.volume.empty()) writer.fail("a volume has no name");
        writer.block(row.volume, {row.factor});
    }
    writer.close();
}

}  // namespace

Loaded<std::string> write_chassis(const FootChassis& chassis) {
    Writer writer;
    writer.open("Chassis", {"foot"});
    for (const Method method : {Method::run, Method::crawl, Method::swim}) add_gaits(writer, chassis.rows, method);
    if (!chassis.strafe.empty()) {
        writer.open("Strafe");
        for (const StrafeRow& row : chassis.strafe) {
            writer.block(capitalised(to_string(row.direction)),
                         {row.distance, row.mask, row.value, row.speed, row.playback, row.upper, row.lower});
        }
        writer.close();
    }
    if (chassis.injured != FootChassis().injured) writer.block("Injured", {chassis.injured});
    if (chassis.quadruped) writer.block("Quadruped");
    return checked_text(writer.close(), [](const Document& document) { return load_foot_unit(document); });
}

Loaded<std::string> write_chassis(const std::vector<VehicleChassis>& chassis, Game game) {
    Writer writer;
    for (auto each = chassis.begin(); each != chassis.end(); ++each) {
        if (std::ranges::count(chassis.begin(), each, each->type, &VehicleChassis::type) > 0)
            writer.fail("two chassis have the type `" + each->type + "`");
        add_vehicle(writer, *each, game);
    }
    const auto starting = std::ranges::find(chassis, true, &VehicleChassis::starting);
    if (chassis.size() > 1 && starting != chassis.end())
        writer.open("ChassisManager").block("Current", {starting->type}).close();
    return checked_text(writer, [game](const Document& document) { return load_vehicle_chassis(document, game); });
}

Loaded<std::string> write_vitality(const Vitality& vitality) {
    Writer writer;
    const Health& health = vitality.health;
    writer.open("extender", {"vitality"}).open("Health");
    writer.block("max", {health.max}).block("current", {health.current}).block("inc", {health.regeneration}).close();
    add_stamina(writer, vitality.stamina);
    add_damage_factors(writer, "Damage", vitality.damage);
    add_damage_factors(writer, "DamageTPC", vitality.direct_damage);
    if (vitality.blast_damage != Vitality().blast_damage) writer.block("DamageBlast", {vitality.blast_damage});
    return checked_text(writer.close(), [](const Document& document) {
        Reader reader(document);
        return reader.finish(read_vitality(reader, document.root(), std::nullopt));
    });
}

}  // namespace extkit
