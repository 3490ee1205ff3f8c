// A whole mod, checked by the program, against grep reading the same trees.

#include "bench/harness/input.hpp"
#include "bench/harness/process.hpp"
#include "bench/harness/table.hpp"

namespace extkit::bench {
namespace {

Command check_command() {
    Command command = extkit_command({"check", mod().folder});
    for (const std::string& base : mod().bases) command.insert(command.end(), {"--base", base});
    return command;
}

Command grep_command() {
    Command command = {"grep", "-rc", "{", mod().folder};
    command.insert(command.end(), mod().bases.begin(), mod().bases.end());
    return command;
}

std::vector<Row> add_benchmarks() {
    add_process("check/extkit", check_command, 1);
    add_process("check/grep", grep_command);
    return {{.work = "`check` of the mod",
             .benchmark = "check/extkit",
             .baseline = "check/grep",
             .baseline_name = "`grep -rc '{'`",
             .at_most = 2.5},
            {.work = "`check` of the mod, memory",
             .benchmark = "check/extkit",
             .measure = Measure::memory,
             .at_most = 150e6}};
}

const Rows rows(add_benchmarks());

}  // namespace
}  // namespace extkit::bench
