#include "report/machine/diagram.hpp"

#include "base/encoding.hpp"
#include "extkit/report/state_graph.hpp"
#include "report/output/terminal.hpp"

namespace extkit {

std::string_view to_string(GraphFormat format) {
    constexpr std::string_view names[] = {"dot", "mermaid", "json", "cpp"};
    return names[static_cast<std::size_t>(format)];
}

std::vector<std::size_t> distances(const std::vector<std::vector<std::uint32_t>>& neighbours,
                                   std::vector<std::uint32_t> centre, std::size_t depth) {
    std::vector<std::size_t> steps(neighbours.size(), SIZE_MAX);
    for (const std::uint32_t state : centre) steps[state] = 0;
    for (std::size_t head = 0; head < centre.size() && steps[centre[head]] < depth; ++head) {
        const std::uint32_t state = centre[head];
        for (const std::uint32_t next : neighbours[state]) {
            if (steps[next] != SIZE_MAX) continue;
            steps[next] = steps[state] + 1;
            centre.push_back(next);
        }
    }
    return steps;
}

}  // namespace extkit
