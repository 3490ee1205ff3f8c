#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/machine/diagram.hpp"
#include "report/output/dot_label.hpp"

namespace extkit {
namespace {

using Shape = Diagram::Shape;

/// All that could be syntax, markup or a directive becomes a character reference.
std::string mermaid_escaped(const std::string& text) {
    std::string result;
    for (const char c : label_text(text)) {
        const bool safe =
            is_word_byte(c) || !is_ascii(c) || std::string_view(" .,/'()+=!-").find(c) != std::string_view::npos;
        result += safe ? std::string(1, c) : fmt::format("#{};", static_cast<int>(c));
    }
    // Mermaid takes any line that holds this word and then a direction for a setting.
    constexpr std::string_view keyword = "direction ";
    const std::string folded = lower(result);
    for (std::size_t at = folded.rfind(keyword); at != std::string::npos;
         at = at == 0 ? std::string::npos : folded.rfind(keyword, at - 1)) {
        result.replace(at + keyword.size() - 1, 1, "#32;");
    }
    return result;
}

std::string joined(std::string first, const std::vector<std::string>& lines) {
    for (const std::string& line : lines) first += (first.empty() ? "" : "<br>") + mermaid_escaped(line);
    return first;
}

class MermaidWriter {
public:
    explicit MermaidWriter(const Diagram& diagram) : diagram_(diagram), starts_(diagram.boxes.size()) {
        for (const Diagram::Arrow& arrow : diagram.arrows) {
            if (is_start(arrow.from)) starts_[arrow.from].push_back(&arrow);
        }
    }

    std::string write() {
        text_ = "stateDiagram-v2\n";
        if (diagram_.sideways) line(1, "direction LR");
        diagram_.walk([&](std::size_t id, std::size_t depth) { write_box(id, depth); },
                      [&](std::size_t, std::size_t depth) { line(depth, "}"); });
        for (const Diagram::Arrow& arrow : diagram_.arrows) {
            if (is_start(arrow.from)) continue;
            write_arrow(1, fmt::format("s{}", arrow.from), arrow.to, arrow);
            if (arrow.both_ways) write_arrow(1, fmt::format("s{}", arrow.to), arrow.from, arrow);
        }
        write_tone(Diagram::Tone::focus, "focus", "fill:#ffe3a3");
        write_tone(Diagram::Tone::faded, "faded", "fill:#ffffff,color:#858d97");
        return std::move(text_);
    }

private:
    [[nodiscard]] bool is_start(std::size_t id) const { return diagram_.boxes[id].shape == Shape::start; }

    void line(std::size_t depth, std::string_view content) {
        text_.append(4 * std::min<std::size_t>(depth, 10), ' ').append(content) += '\n';
    }

    void write_box(std::size_t id, std::size_t depth) {
        const Diagram::Box& box = diagram_.boxes[id];
        if (is_start(id)) {
            for (const Diagram::Arrow* arrow : starts_[id]) write_arrow(depth, "[*]", arrow->to, *arrow);
            return;
        }
        line(depth, fmt::format("state \"{}\" as s{}", joined(mermaid_escaped(box.title), box.lines), id));
        if (box.is_frame()) line(depth, fmt::format("state s{} {{", id));
        if (box.shape == Shape::final) line(depth, fmt::format("s{} --> [*]", id));
    }

    void write_arrow(std::size_t depth, const std::string& from, std::size_t to, const Diagram::Arrow& arrow) {
        std::string label = joined({}, arrow.lines);
        if (label.empty() && arrow.line == Diagram::Line::bold) label = "transit";
        line(depth, fmt::format("{} --> s{}{}", from, to, label.empty() ? "" : " : " + label));
    }

    void write_tone(Diagram::Tone tone, std::string_view name, std::string_view style) {
        std::string members;
        for (std::size_t id = 0; id < diagram_.boxes.size(); ++id) {
            if (diagram_.boxes[id].tone == tone) members += fmt::format("{}s{}", members.empty() ? "" : ",", id);
        }
        if (members.empty()) return;
        line(1, fmt::format("classDef {} {}", name, style));
        line(1, fmt::format("class {} {}", members, name));
    }

    const Diagram& diagram_;
    std::vector<std::vector<const Diagram::Arrow*>> starts_;
    std::string text_;
};

}  // namespace

std::string to_mermaid(const Diagram& diagram) {
    return MermaidWriter(diagram).write();
}

}  // namespace extkit
