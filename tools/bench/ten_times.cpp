// How the program's time and memory grow when one dimension of its input grows tenfold.

#include <array>

#include <fmt/format.h>

#include "bench/harness/generate.hpp"
#include "bench/harness/process.hpp"
#include "bench/harness/table.hpp"

namespace extkit::bench {
namespace {

Command check_text(const std::string& name, const std::string& text) {
    return extkit_command({"check", write_scratch(name, text), "--standalone"});
}

Command long_file(int kilobytes) {
    return check_text(fmt::format("size{}/0.mi", kilobytes), mission_text(kilobytes * 1000 / 340));
}

Command many_files(int count) {
    const Mod made = generate_mod(fmt::format("files{}", count), count);
    return extkit_command({"check", made.folder, "--base", made.bases.front()});
}

Command many_macros(int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format("(define \"m{0}\" {{row{0} %size (* %size {0})}})\n", i);
    for (int i = 0; i < count; ++i) text += fmt::format("(\"m{}\" size({}))\n", i, i % 10);
    return check_text(fmt::format("macros{}/table.set", count), text);
}

Command many_findings(int count) {
    std::string text;
    for (int i = 0; i < count / 2; ++i) text += fmt::format("{{row{0} 5)}}\n{{row (\"missing{0}\")}}\n", i);
    return check_text(fmt::format("findings{}/table.set", count), text);
}

/// Every actor has a seat and a screen nearby, and may choose any.
Command many_actors(int count) {
    std::string text = R"({Interaction "drink" {Hold "glass"} {Repeat 20 {Step "sip" 2}}}
{Interaction "sit" {Posture "sit"} {Slot "seat"}}
{Interaction "watch" {Cone "screen" 1 5 90} {Facing "screen" 45} {Loop {Step "look" 3} {Step "laugh" 1}}}
{Scene "hall"
)";
    std::string orders;
    for (int i = 0; i < count; ++i) {
        const int x = i % 20 * 10;
        const int y = i / 20 * 10;
        text += fmt::format("{{Object \"screen{}\" {{Tag \"screen\"}} {{Position {} {}}}}}\n", i, x, y);
        text += fmt::format("{{Object \"chair{}\" {{Position {} {}}} {{Heading 180}} {{Slot \"seat\" 0 0}}}}\n", i,
                            x + 3, y);
        text += fmt::format("{{Actor \"guest{}\" {{Position {} {}}}}}\n", i, x + 5, y + 2);
        orders += fmt::format("{{Queue \"guest{}\" \"drink\" \"sit\" \"watch\"}}\n", i);
    }
    text += "}\n{Scenario \"show\" {Duration 120}\n" + orders + "}\n";
    return extkit_command({"simulate", write_scratch(fmt::format("actors{}/hall.ext", count), text)});
}

/// A ring of groups, each with ten states.
Command many_states(int count) {
    std::string text = "{Machine \"ring\" {Var \"laps\" 0}\n";
    for (int i = 0; i < count; ++i) {
        if (i % 10 == 0) text += fmt::format("{{State \"group{}\" {{On \"reset\" {{To \"s0\"}}}}\n", i / 10);
        text += fmt::format(
            "{{State \"s{0}\" {{Enter {{Set \"laps\" \"laps + 1\"}}}} {{On \"next\" {{To \"s{1}\"}}}}"
            " {{After 5 {{To \"s{1}\"}}}}}}\n",
            i, (i + 1) % count);
        if (i % 10 == 9) text += "}\n";
    }
    const std::string file = write_scratch(fmt::format("states{}/ring.ext", count), text + "}\n");
    return extkit_command({"fsm", "run", file, "next", fmt::format("+{}", count * 5), "reset"});
}

struct Dimension {
    const char* name;
    const char* unit;
    int usual;
    Command (*prepare)(int);
    int worst_status = 0;
};

constexpr std::array<Dimension, 6> dimensions = {{
    {"file size", "kB", 1000, long_file},
    {"files", "files", 1000, many_files},
    {"macros", "macros", 5000, many_macros},
    {"findings", "findings", 1000, many_findings, 1},
    {"actors", "actors", 50, many_actors},
    {"states", "states", 1000, many_states},
}};

std::vector<Row> add_benchmarks() {
    std::vector<Row> rows;
    for (const Dimension& dimension : dimensions) {
        const std::string name = fmt::format("ten_times/{}/", dimension.name);
        add_process(
            name + "1", [&] { return dimension.prepare(dimension.usual); }, dimension.worst_status);
        add_process(
            name + "10", [&] { return dimension.prepare(dimension.usual * 10); }, dimension.worst_status);
        for (const Measure measure : {Measure::time, Measure::memory}) {
            rows.push_back({.work = fmt::format("Ten times the {}", dimension.name),
                            .benchmark = name + "10",
                            .baseline = name + "1",
                            .baseline_name = fmt::format("{} {}", dimension.usual, dimension.unit),
                            .measure = measure,
                            .at_most = 12});
        }
    }
    return rows;
}

const Rows rows(add_benchmarks());

}  // namespace
}  // namespace extkit::bench
