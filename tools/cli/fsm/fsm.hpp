#pragma once

// What the `fsm` commands share: the file, and which of its machines is meant.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cli/command.hpp"
#include "extkit/document/workspace.hpp"
#include "extkit/runtime/machine_chart.hpp"
#include "extkit/runtime/stance_graph.hpp"

namespace extkit::cli {

struct FsmSource {
    std::string file;
    std::optional<std::string> machine;
    ReadOptions read;
    std::string format;
};

/// A chart or a graph that can be used, or else the status to end with. The reason has then been printed.
struct Subject {
    Status status = Status::ok;
    Document document;
    std::optional<machine::Chart> chart;
    std::optional<stance::Graph> graph;
};

enum class Wanted : std::uint8_t { either, stance_graph };

Subject open_subject(Console& console, const FsmSource& source, Wanted wanted);

/// "there is no state `x`", with a suggestion or a list of `names`.
std::string no_such(std::string_view noun, std::string_view name, std::span<const std::string_view> names);

/// The subset that an option names, or else `default` if the graph has it. False, after saying why, if it is unknown.
bool choose_subset(Console& console, const stance::Graph& graph, const std::optional<std::string>& name,
                   std::optional<stance::SubsetId>& subset);

void add_fsm_run(Command& fsm);
void add_fsm_route(Command& fsm);
void add_fsm_graph(Command& fsm);

}  // namespace extkit::cli
