#pragma once

// Small scenarios for `extkit simulate`, and their traces as one line.

#include <string>

#include <nlohmann/json.hpp>

#include "base/numbers.hpp"
#include "cli/run_extkit.hpp"
#include "support/catch.hpp"

namespace extkit::test::traces {

inline nlohmann::json simulate(const std::string& text, const std::string& seed = "0") {
    const auto outcome = run_extkit({"simulate", "-", "--format", "json", "--seed", seed}, text);
    INFO(outcome.err);
    REQUIRE_FALSE(outcome.out.empty());
    return nlohmann::json::parse(outcome.out);
}

/// The events as "0 +a", "2 sip", "4 -a(hands)", "4 wait b(hands)", with the actor's name unless it is `x`.
inline std::string trace(const std::string& text) {
    using nlohmann::json;
    std::string line;
    const json result = simulate(text);
    for (const json& event : result["events"]) {
        const std::string kind = event["event"];
        line += (line.empty() ? "" : ", ") + short_number(event["time"], 2) + " ";
        if (event["actor"] != "x") line += event["actor"].get<std::string>() + ":";
        if (event.contains(kind)) {
            line += event[kind].get<std::string>();
        } else if (kind == "walk" || kind == "stop") {
            line += kind;
        } else {
            line += (kind == "start" ? "+"
                     : kind == "end" ? "-"
                                     : kind + " ") +
                    event["interaction"].get<std::string>();
        }
        for (const json& reason : event.value("because", json::array())) {
            line +=
                "(" + (reason["cause"] == "conflict" ? reason["parts"][0] : reason["cause"]).get<std::string>() + ")";
        }
    }
    return line;
}

/// A chassis that walks one metre a second.
inline const std::string brisk = R"({Chassis "foot" {Run {Walk 3.6 3.6 400}}})";

inline std::string alone(const std::string& interactions, const std::string& orders, const std::string& scene = "") {
    return interactions + " {Scene s {Actor x " + brisk + "} " + scene + "} {Scenario t {Duration 30} " + orders + "}";
}

}  // namespace extkit::test::traces
