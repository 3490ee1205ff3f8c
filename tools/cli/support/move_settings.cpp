#include "cli/support/move_settings.hpp"

#include <limits>
#include <utility>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "cli/support/reading.hpp"

namespace extkit::cli {
namespace {

template <typename Enum>
std::vector<Enum> all_up_to(Enum last) {
    std::vector<Enum> values;
    for (int value = 0; value <= static_cast<int>(last); ++value) values.push_back(static_cast<Enum>(value));
    return values;
}

/// An option that takes a number from 0 to `most`, into a double or an optional one.
template <typename Target>
Parameter& add_amount(Command& command, const char* name, const char* unit, Target& target, const char* help,
                      double most = std::numeric_limits<double>::max()) {
    const auto store = [&target, most](std::string_view word) -> std::string {
        double amount = 0;
        if (std::string problem = read_value(word, amount); !problem.empty()) return problem;
        if (amount < 0) return code(word) + " is negative";
        if (amount > most) return code(word) + " is more than " + short_number(most);
        target = amount;
        return {};
    };
    return command.add(Parameter::Kind::option, name, unit, help, store, false);
}

std::string read_perk(std::string_view word, std::vector<PerkChoice>& choices) {
    static constexpr std::pair<std::string_view, double Perks::*> perks[] = {
        {"speed", &Perks::speed},
        {"stamina", &Perks::stamina},
        {"stamina_regeneration", &Perks::stamina_regeneration},
        {"health", &Perks::health},
        {"health_regeneration", &Perks::health_regeneration}};
    const std::size_t sign = word.find('=');
    std::vector<std::string_view> names;
    for (const auto& [name, perk] : perks) {
        if (sign != std::string_view::npos && same_name(word.substr(0, sign), name)) {
            return read_value(word.substr(sign + 1), choices.emplace_back(PerkChoice{perk}).factor);
        }
        names.push_back(name);
    }
    return "write NAME=FACTOR, where NAME is " + listed(names);
}

void add_condition_options(Command& command, MoveSettings& settings) {
    Situation& situation = settings.situation;
    add_amount(command, "--load", "KG", situation.load, "The mass that he carries");
    command.flag("--heavy-item", situation.heavy_item, "He holds a crate or a body, and so walks");
    command.flag("--tired", situation.tired, "He is left with the slow gait, whatever his stamina");
    command.flag("--wounded", situation.wounded, "The same, and Injured scales his speed");
    command.choice("--ground", "KIND", situation.ground, all_up_to(Ground::very_hard),
                   "Hard ground leaves the normal gait, very hard the slow one");
    command.option("--terrain", "NAME|X", settings.terrain, "A terrain of set/pather.set, or its factor from 0 to 1");
    add_amount(command, "--stamina", "N", settings.stamina, "Stamina at the start, instead of the file's");
    add_amount(command, "--health", "N", settings.health, "Health at the start, instead of the file's");
    add_amount(command, "--rest", "S", settings.rest, "Seconds that he stands still first", Locomotion::longest_step);
}

void add_perk_options(Command& command, MoveSettings& settings) {
    command.option("--breed", "FILE", settings.breed, "Take the perks from this breed");
    command.option("--veterancy", "LEVEL", settings.veterancy, "Add the bonuses of this level");
    command.add(
        Parameter::Kind::option, "--perk", "NAME=X", "Set one perk outright, such as speed=0.9 or stamina=2",
        [&settings](std::string_view word) { return read_perk(word, settings.perks); }, true);
}

void add_strafe_options(Command& command, MoveSettings& settings) {
    command.choice("--strafe", "WAY", settings.strafe, all_up_to(StrafeDirection::right),
                   "Move while aiming, if a strafe row serves");
    command.option("--counter", "N", settings.counter, "How often he has strafed before");
    command.choice("--counter-test", "TEST", settings.counter_test, all_up_to(CounterTest::remainder),
                   "How a row's mask and value are read");
    command.flag("--player", settings.player, "A player or a script moves him, so he never strafes");
}

}  // namespace

void add_move_options(Command& command, MoveSettings& settings) {
    command.argument("FILE", settings.file, "A unit or template with a foot chassis");
    add_amount(command, "--distance", "M", settings.distance, "How far, in metres").required();
    command
        .choice("--order", "ORDER", settings.order, all_up_to(extkit::Order::withdraw),
                "The order, which chooses the gait")
        .excludes("--gait");
    command.choice("--gait", "GAIT", settings.gait, all_up_to(Gait::spot), "The gait to ask for instead");
    command.choice("--method", "METHOD", settings.situation.method, all_up_to(Method::swim), "How he moves");
    command.option("--turn", "DEGREES", settings.turn, "Also print how long it takes to turn by this angle");
    add_condition_options(command, settings);
    add_perk_options(command, settings);
    add_strafe_options(command, settings);
    add_scale_options(command, settings.scales);
    add_read_options(command, settings.read);
    add_format_option(command, settings.format, {"svg"});
}

std::optional<StrafeRequest> strafe_request(const MoveSettings& settings) {
    if (!settings.strafe) return std::nullopt;
    return StrafeRequest{*settings.strafe, settings.distance, settings.counter, settings.counter_test,
                         !settings.player};
}

}  // namespace extkit::cli
