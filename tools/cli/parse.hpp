#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace extkit::cli {

/// The words after a command's name, shared out among its parameters.
struct Words {
    std::map<std::string, std::vector<std::string>> given;  ///< By `Parameter::name`; only those that are there.
    std::vector<std::string> left_over;
    std::string problem;
};

Words parse(const Command& command, std::span<const std::string> arguments);

}  // namespace extkit::cli
