#pragma once

// Feeding a player and printing each step.

#include <optional>
#include <string>
#include <string_view>

#include "cli/fsm/player.hpp"

namespace extkit::cli {

class Session {
public:
    Session(Console& console, Player& player, bool as_json);

    /// Prints what the player has done for an input, or since it was started or resumed, under `heading`.
    void show(std::optional<std::string_view> input, std::string_view heading);
    /// Asks for inputs one by one, until the machine is done or has failed, or the user quits.
    void run_interactively();
    /// Ends the output, with the reason if the machine has failed.
    Status finish();

private:
    void show_text(const StepLog& log, std::string_view heading);
    void show_json(const StepLog& log, std::optional<std::string_view> input);
    /// Of a line that is too long, it keeps one byte more than `longest_line`.
    std::optional<std::string> read_line();

    static constexpr std::size_t longest_line = 65536;

    Console& console_;
    Player& player_;
    std::optional<JsonWriter> json_;
    double shown_time_;
};

}  // namespace extkit::cli
