#include "bench/harness/generate.hpp"

#include <fmt/format.h>

namespace extkit::bench {
namespace {

constexpr std::string_view hull_macros = R"ext(; Shared by every vehicle.
(define "plate"
	{volume "%0" {thickness %1 {front (* %1 1.5)} {rear (/ %1 2)}}}
)
(define "hull"
	("plate" args "body" %armour)
	("plate" args "engine" 20)
	{mass %mass}
)
)ext";

std::string vehicle_text(int number) {
    std::string text =
        fmt::format("{{game_entity\n\t(include \"/properties/hull.inc\")\n\t(\"hull\" armour({}) mass({}))\n",
                    10 + number % 90, 900 + number);
    for (int part = 0; part < 24; ++part) {
        text += fmt::format("\t; Part {0} of the hull.\n\t{{volume \"part{0}\"\n\t\t{{thickness {1}.5}}\n\t}}\n", part,
                            1 + (number + part) % 40);
    }
    return text + "}\n";
}

}  // namespace

std::string soldier_text() {
    return R"({Chassis "foot"
	{Run {Walk 5 4.5 360} {Slow 7 8 420} {Normal 12 10 480} {Fast 18 15 540}}
	{Injured 0.7}
}
{extender "vitality"
	{Health {max 100} {current 100} {inc 1}}
	{Stamina
		{max 100} {current 100}
		{load 0 20 40 60}
		{inc {stay 9 8 6 4} {walk 6 5 3 1} {slow 5 4 2 1} {normal 3 2 1 -4} {fast -3 -5 -8 -15}}
		{movement_limits {Fast 5 35} {Normal 1 15} {Slow -1 -1}}
	}
}
)";
}

std::string mission_text(int triggers) {
    std::string text = "{mission\n\t{triggers\n";
    for (int i = 0; i < triggers; ++i) {
        text += fmt::format(R"(		{{"wave/{0}"
			{{condition
				{{terms
					{{"1.entities"
						{{selector {{tag squad_{1}}} {{state "not dead"}}}}
						{{count {{op ">"}} {{value {2}}}}}
					}}
				}}
			}}
			{{actions
				{{"delay" {{time {2}.25}}}} ; Lets the smoke clear.
				{{"action"
					{{selector {{tag squad_{1}}}}}
					{{action move}}
					{{position -{0}.5 {1}.75 0}}
				}}
			}}
		}}
)",
                            i, i % 97, i % 7);
    }
    return text + "\t}\n}\n";
}

Mod generate_mod(const std::string& name, int files) {
    constexpr int files_per_mission = 100;
    write_scratch(name + "/game/resource/properties/hull.inc", hull_macros);
    write_scratch(name + "/game/resource/properties/human.ext", soldier_text());
    const std::string mission = mission_text(700);
    for (int i = 0; i < files; ++i) {
        if (i % files_per_mission == 0) {
            write_scratch(fmt::format("{}/mod/resource/map/single/map{}/0.mi", name, i), mission);
        } else {
            write_scratch(fmt::format("{}/mod/resource/entity/group{}/car{}.def", name, i / 10, i), vehicle_text(i));
        }
    }
    return {scratch_path(name + "/mod"), {scratch_path(name + "/game")}};
}

}  // namespace extkit::bench
