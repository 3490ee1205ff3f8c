#include <algorithm>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/machine/diagram.hpp"
#include "report/output/dot_label.hpp"

namespace extkit {
namespace {

using Shape = Diagram::Shape;

std::string joined(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text += (text.empty() ? "" : "\\n") + dot_label(line);
    return text;
}

/// For the inside of an HTML-like label, where Graphviz would also expand `\N`.
std::string markup(const std::string& text) {
    std::string result;
    for (const char c : label_text(text)) {
        const bool special = std::string_view("<>&\"").find(c) != std::string_view::npos;
        result += c == '\\' ? "\\\\" : special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return result;
}

std::string label_of(const Diagram::Box& box) {
    if (box.lines.empty()) return '"' + dot_label(box.title) + '"';
    std::string text = "<" + markup(box.title) + R"(<font point-size="9" color="#55606e">)";
    for (const std::string& line : box.lines) text += "<br/>" + markup(line);
    return text + "</font>>";
}

class DotWriter {
public:
    explicit DotWriter(const Diagram& diagram) : diagram_(diagram) {
        std::unordered_set<std::string_view> taken;
        for (const Diagram::Box& box : diagram.boxes) {
            const auto is_plain = [](char c) { return is_word_byte(c) || c == '-' || c == '.'; };
            const bool named = box.shape != Shape::marker && !box.title.empty() && box.title.size() < 100 &&
                               std::all_of(box.title.begin(), box.title.end(), is_plain) &&
                               taken.insert(box.title).second;
            ids_.push_back(named ? '"' + box.title + '"' : fmt::format("\"#{}\"", ids_.size()));
        }
    }

    std::string write() {
        text_ = fmt::format("digraph \"{}\" {{\n", dot_label(diagram_.name));
        line(1, fmt::format("graph [compound=true, rankdir={}, nodesep={}, ranksep={}, pad=0.15]",
                            diagram_.sideways ? "LR" : "TB", diagram_.sideways ? 0.12 : 0.4,
                            diagram_.sideways ? 0.9 : 0.4));
        line(1, R"(node [shape=box, style="rounded,filled", fillcolor="#eef3fa", color="#4a6585", height=0.35, )"
                R"(fontname="Helvetica", fontsize=12])");
        line(1, R"(edge [color="#55606e", arrowsize=0.7, fontname="Helvetica", fontsize=10])");
        diagram_.walk([&](std::size_t id, std::size_t depth) { write_box(id, depth); },
                      [&](std::size_t, std::size_t depth) { line(depth, "}"); });
        for (const Diagram::Arrow& arrow : diagram_.arrows) write_arrow(arrow);
        return text_ + "}\n";
    }

private:
    void line(std::size_t depth, std::string_view content) {
        text_.append(2 * std::min<std::size_t>(depth, 20), ' ').append(content) += '\n';
    }

    void write_box(std::size_t id, std::size_t depth) {
        const Diagram::Box& box = diagram_.boxes[id];
        std::string look;
        if (box.is_frame()) {
            // Graphviz joins only nodes, so a frame has one as its heading.
            line(depth, fmt::format("subgraph cluster_{} {{", id));
            line(++depth, fmt::format(R"(graph [style="rounded{}", color="#8a9bb0"])",
                                      box.shape == Shape::parallel ? ",dashed" : ""));
            look = R"(, color=transparent, fillcolor="#d9e2ef", fontname="Helvetica-Bold")";
        }
        if (box.shape == Shape::final) look = ", peripheries=2";
        if (box.shape == Shape::start) look = R"(, shape=point, width=0.12, height=0.12, fillcolor="#4a6585")";
        if (box.shape == Shape::marker) look = ", shape=ellipse, width=0.35, fillcolor=white, fontsize=10";
        if (box.tone == Diagram::Tone::focus) look += R"(, fillcolor="#ffe3a3", penwidth=2)";
        if (box.tone == Diagram::Tone::faded) look += R"(, fillcolor=white, color="#b5bcc5", fontcolor="#858d97")";
        line(depth, fmt::format("{} [label={}{}]", ids_[id], label_of(box), look));
    }

    /// Whether an arrow between `box` and `other` should end at the frame of `box`.
    [[nodiscard]] bool ends_at_frame(std::size_t box, std::size_t other) const {
        if (!diagram_.boxes[box].is_frame()) return false;
        while (other != Diagram::top && other != box) other = diagram_.boxes[other].parent;
        return other != box;
    }

    void write_arrow(Diagram::Arrow arrow) {
        std::string look;
        // Graphviz ranks a frame by the arrows that leave it, so one that leads back up is written from its other end.
        if (diagram_.boxes[arrow.from].is_frame() && arrow.to < arrow.from) {
            std::swap(arrow.from, arrow.to);
            look = ", dir=back";
        }
        if (!arrow.lines.empty()) look += fmt::format(", label=\" {} \"", joined(arrow.lines));
        if (arrow.line == Diagram::Line::bold) look += R"(, penwidth=2, color="#1f6fb2")";
        if (arrow.line == Diagram::Line::dashed) look += ", style=dashed";
        if (arrow.both_ways) look += ", dir=both";
        if (ends_at_frame(arrow.from, arrow.to)) look += fmt::format(", ltail=cluster_{}", arrow.from);
        if (ends_at_frame(arrow.to, arrow.from)) look += fmt::format(", lhead=cluster_{}", arrow.to);
        line(1, ids_[arrow.from] + " -> " + ids_[arrow.to] + (look.empty() ? "" : " [" + look.substr(2) + "]"));
    }

    const Diagram& diagram_;
    std::vector<std::string> ids_;
    std::string text_;
};

}  // namespace

std::string to_dot(const Diagram& diagram) {
    return DotWriter(diagram).write();
}

}  // namespace extkit
