#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"

namespace extkit::test {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

inline bool says(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Runs the program in this process, with `input` as its standard input.
Outcome run_extkit(const std::vector<std::string>& arguments, std::string_view input = {});

/// The same with a terminal, without colour, as its standard output.
Outcome run_on_terminal(const std::vector<std::string>& arguments);

/// The same as a file manager starts it.
Outcome launch_extkit(const std::vector<std::string>& arguments, bool own_window);

/// The same for any other program.
Outcome run_captured(const cli::Command& program, const std::vector<std::string>& arguments,
                     std::string_view input = {});

}  // namespace extkit::test
