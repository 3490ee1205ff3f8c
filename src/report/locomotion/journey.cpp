#include "report/locomotion/journey.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/numbers.hpp"
#include "report/locomotion/speeds.hpp"
#include "report/output/table.hpp"
#include "report/output/terminal.hpp"

namespace extkit {
namespace {

const AnimationScale& scale_of(const JourneyReport& report, const Motion& motion) {
    if (report.journey.strafe) return report.unit.scales.strafe.at(report.journey.strafe->row).lower;
    return report.unit.scales.at(report.situation.method, motion.gait);
}

bool is_built_in(const JourneyReport& report, const Motion& motion) {
    return !report.journey.strafe && !report.unit.chassis.find(report.situation.method, motion.gait);
}

std::optional<double> if_known(double number) {
    return number != 0 ? std::optional(number) : std::nullopt;
}

std::string_view cause_text(GaitCause cause, Method method) {
    switch (cause) {
        case GaitCause::heavy_item: return "heavy item";
        case GaitCause::ground: return "hard ground";
        case GaitCause::stamina: return "low stamina";
        case GaitCause::method: return method == Method::swim ? "swimming" : "crawling";
        case GaitCause::none: return "";
        default: return to_string(cause);
    }
}

std::string remarks(const JourneyReport& report, const Motion& motion) {
    std::string text;
    const auto add = [&text](std::string_view remark) { text += (text.empty() ? "" : "; ") + std::string(remark); };
    if (motion.cause != GaitCause::none) {
        add(fmt::format("not {}: {}", to_string(report.situation.gait),
                        cause_text(motion.cause, report.situation.method)));
    }
    if (motion.injured) add("injured");
    if (is_built_in(report, motion)) add("default row");
    return text;
}

std::string stretch_table(const JourneyReport& report, bool colour) {
    constexpr Align right = Align::right;
    Table table({{"from s", right},
                 {"for s", right},
                 {"m", right},
                 {"stamina", right},
                 {"gait"},
                 {"km/h", right},
                 {"rate", right},
                 {"As from"},
                 {"fires"},
                 {"why"}});
    for (const Stretch& stretch : report.journey.stretches) {
        const Motion& motion = stretch.motion;
        table.add_row({fixed_number(stretch.start, 2), fixed_number(stretch.duration, 2),
                       fixed_number(stretch.distance, 1), fixed_number(stretch.stamina, 1),
                       std::string(report.journey.strafe ? "strafe" : to_string(motion.gait)),
                       fixed_number(motion.speed, 2), motion.rate != 0 ? fixed_number(motion.rate, 3) : "-",
                       motion.rate != 0 ? source_text(scale_of(report, motion)) : "-", motion.can_fire ? "yes" : "no",
                       remarks(report, motion)});
    }
    return table.text(colour, 2);
}

std::string ending(const JourneyReport& report) {
    const Vitals& vitals = report.journey.vitals;
    const Vitality& vitality = report.unit.vitality;
    std::string text = fmt::format("At the end: stamina {} of {}", short_number(vitals.stamina, 2),
                                   short_number(vitality.stamina.max));
    if (const double perk = report.unit.perks.stamina; perk != 1) {
        text += fmt::format(" (the game shows {})", short_number(vitals.stamina * perk, 1));
    }
    return text +
           fmt::format(", health {} of {}.\n", short_number(vitals.health, 2), short_number(vitality.health.max));
}

void write(JsonWriter& json, const JourneyReport& report, const Stretch& stretch) {
    const Motion& motion = stretch.motion;
    const AnimationScale& scale = scale_of(report, motion);
    json.begin_object()
        .field("start", stretch.start)
        .field("duration", stretch.duration)
        .field("distance", stretch.distance)
        .field("stamina", stretch.stamina)
        .field("method", report.journey.strafe ? "strafe" : to_string(report.situation.method))
        .field("gait", to_string(motion.gait))
        .field("speed", motion.speed)
        .field("rate", if_known(motion.rate))
        .field("turn", if_known(motion.turn))
        .field("scale", scale.value)
        .field("scale_source", to_string(scale.source))
        .field("clip", scale.clip.empty() ? std::nullopt : std::optional(scale.clip))
        .field("can_fire", motion.can_fire)
        .field("cause", to_string(motion.cause))
        .field("injured", motion.injured)
        .field("default", is_built_in(report, motion))
        .end_object();
}

void write(JsonWriter& json, const StrafeMotion& strafe) {
    json.begin_object()
        .field("row", strafe.row + 1)
        .field("upper", strafe.upper)
        .field("upper_rate", strafe.upper_rate)
        .field("lower", strafe.lower)
        .field("lower_rate", strafe.lower_rate)
        .end_object();
}

}  // namespace

std::string journey_summary(const JourneyReport& report) {
    const Journey& journey = report.journey;
    std::string text = fmt::format("{} m in {} s", short_number(journey.distance, 2), short_number(journey.time, 2));
    if (report.situation.load > 0) text += fmt::format(" with {} kg", short_number(report.situation.load));
    if (journey.time > 0) {
        text += fmt::format(", at {} km/h on average",
                            short_number(journey.distance / journey.time / metres_per_second(1), 2));
    }
    return journey.arrived ? text : text + ", and not there yet";
}

std::string journey_text(const JourneyReport& report, bool colour) {
    const Journey& journey = report.journey;
    std::string text = styled(journey_summary(report), Style::bold, colour) + "\n\n";
    text += stretch_table(report, colour) + '\n' + ending(report);
    if (const auto& strafe = journey.strafe) {
        text += fmt::format("Strafe row {} plays \"{}\" at {} above and \"{}\" at {} below.\n", strafe->row + 1,
                            printable(strafe->upper), short_number(strafe->upper_rate), printable(strafe->lower),
                            short_number(strafe->lower_rate));
    }
    if (report.turn_degrees && report.turn_time) {
        text += fmt::format("Turning by {} degrees takes another {} s.\n", short_number(*report.turn_degrees),
                            short_number(*report.turn_time, 2));
    }
    const bool assumed = std::any_of(journey.stretches.begin(), journey.stretches.end(), [&](const Stretch& stretch) {
        return stretch.motion.rate != 0 && scale_of(report, stretch.motion).source == ScaleSource::assumed;
    });
    if (assumed) text += assumed_scale_remark;
    return text;
}

std::string journey_json(const JourneyReport& report) {
    const Journey& journey = report.journey;
    JsonWriter json;
    json.begin_object()
        .field("arrived", journey.arrived)
        .field("time", journey.time)
        .field("distance", journey.distance)
        .field("stamina", journey.vitals.stamina)
        .field("health", journey.vitals.health)
        .field("turn_time", report.turn_time)
        .key("strafe");
    if (journey.strafe) {
        write(json, *journey.strafe);
    } else {
        json.null();
    }
    json.key("segments").begin_array();
    for (const Stretch& stretch : journey.stretches) write(json, report, stretch);
    return json.end_array().end_object().finish();
}

}  // namespace extkit
