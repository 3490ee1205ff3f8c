#pragma once

// A state diagram, whatever machine it shows and whatever language it is written in.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace extkit {

struct Diagram {
    static constexpr std::size_t top = SIZE_MAX;

    enum class Shape : std::uint8_t {
        state,
        final,
        compound,  ///< These two hold other boxes.
        parallel,
        start,   ///< The dot from which the first arrow comes.
        marker,  ///< Stands for states that are not one box: a history, a pop, all with a tag.
    };

    enum class Tone : std::uint8_t { normal, focus, faded };
    enum class Line : std::uint8_t { plain, bold, dashed };

    struct Box {
        std::string title;
        std::vector<std::string> lines;
        Shape shape = Shape::state;
        Tone tone = Tone::normal;
        std::size_t parent = top;

        [[nodiscard]] bool is_frame() const { return shape == Shape::compound || shape == Shape::parallel; }
    };

    struct Arrow {
        std::size_t from = 0;
        std::size_t to = 0;
        std::vector<std::string> lines;
        Line line = Line::plain;
        bool both_ways = false;
    };

    std::string name;
    bool sideways = false;
    std::vector<Box> boxes;  ///< Each comes after its parent.
    std::vector<Arrow> arrows;

    std::size_t add(Box box) {
        boxes.push_back(std::move(box));
        return boxes.size() - 1;
    }

    /// Calls `open(box, depth)` for every box, parents first, and `close(box, depth)` after all that a frame holds.
    template <typename Open, typename Close>
    void walk(Open open, Close close) const {
        std::vector<std::vector<std::size_t>> children(boxes.size() + 1);
        for (std::size_t id = boxes.size(); id-- > 0;) {
            children[boxes[id].parent == top ? boxes.size() : boxes[id].parent].push_back(id);
        }
        for (std::vector<std::size_t> path{boxes.size()}; !path.empty();) {
            auto& rest = children[path.back()];
            if (rest.empty()) {
                if (path.size() > 1) close(path.back(), path.size() - 1);
                path.pop_back();
                continue;
            }
            const std::size_t id = rest.back();
            rest.pop_back();
            open(id, path.size());
            if (boxes[id].is_frame()) path.push_back(id);
        }
    }
};

std::string to_dot(const Diagram& diagram);
std::string to_mermaid(const Diagram& diagram);

/// By state, the fewest steps along `neighbours` from one of `centre`; `SIZE_MAX` if that is more than `depth`.
std::vector<std::size_t> distances(const std::vector<std::vector<std::uint32_t>>& neighbours,
                                   std::vector<std::uint32_t> centre, std::size_t depth);

}  // namespace extkit
