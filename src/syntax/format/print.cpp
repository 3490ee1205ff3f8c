#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "syntax/format/lines.hpp"

namespace extkit::format {
namespace {

/// What new line breaks look like: as most of the old ones do.
std::string_view usual_line_end(std::string_view text) {
    std::size_t pairs = 0;
    std::size_t feeds = 0;
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        ++(at > 0 && text[at - 1] == '\r' ? pairs : feeds);
    }
    if (pairs > feeds) return "\r\n";
    return feeds == 0 && text.find('\r') != std::string_view::npos ? "\r" : "\n";
}

class LineMaker {
public:
    LineMaker(const Pieces& pieces, std::string_view line_end) : pieces_(pieces), line_end_(line_end) {}

    std::vector<Line> run() {
        for (std::size_t i = 0; i < pieces_.size(); ++i) {
            const Piece& piece = pieces_[i];
            if (piece.starts_line) add_gap(piece.gap, i > 0);
            if (piece.kind == Piece::Kind::close) --depth_;
            if (piece.starts_line) start_line(i);
            if (!piece.text.empty()) lines_.back().end = i + 1;
            if (piece.opens()) ++depth_;
        }
        for (Line& line : lines_) line.code = joined(pieces_, line.first, line.end);
        return std::move(lines_);
    }

private:
    void start_line(std::size_t index) {
        const Piece& piece = pieces_[index];
        const bool ends_something = piece.kind == Piece::Kind::close || piece.text.empty();
        if (ends_something && !lines_.empty() && lines_.back().is_blank()) lines_.pop_back();
        if (piece.text.empty()) return;
        // Scripts write `else` under the `{if` that it belongs to.
        const std::size_t outdent = depth_ > 0 && same_name(piece.text, "else") ? 1 : 0;
        lines_.push_back({.depth = depth_ - outdent, .first = index, .end = index, .line_end = line_end_});
    }

    /// Takes in the comments and blank lines of a gap. Its first line is the rest of the line before, if there is one.
    void add_gap(std::string_view gap, bool after_code) {
        while (!gap.empty()) {
            const std::string_view content = gap.substr(0, gap.find_first_of("\r\n"));
            gap.remove_prefix(content.size());
            const std::string_view end = gap.substr(0, gap.starts_with("\r\n") ? 2 : 1);
            gap.remove_prefix(end.size());
            const std::string_view comment = content.substr(std::min(content.find(';'), content.size()));
            if (std::exchange(after_code, false)) {
                lines_.back().comment = comment;
                if (!end.empty()) lines_.back().line_end = end;
            } else if (!comment.empty()) {
                // Code that was switched off at the margin has brought its indentation along.
                const std::size_t depth = content.starts_with(";\t") ? 0 : depth_;
                lines_.push_back({.depth = depth, .comment = comment, .line_end = end.empty() ? line_end_ : end});
            } else if (!end.empty() && !lines_.empty() && !lines_.back().is_blank()) {
                // CR and then LF would be read back as one line end.
                lines_.push_back({.line_end = lines_.back().line_end == "\r" && end == "\n" ? "\r" : end});
            }
        }
    }

    const Pieces& pieces_;
    std::string_view line_end_;
    std::vector<Line> lines_;
    std::size_t depth_ = 0;
};

}  // namespace

std::string joined(const Pieces& pieces, std::size_t first, std::size_t end) {
    std::string text;
    for (std::size_t i = first; i < end; ++i) {
        if (i > first && pieces[i].spaced) text += ' ';
        text += pieces[i].text;
    }
    return text;
}

std::optional<std::string> print(const Pieces& pieces, std::string_view source, std::size_t limit) {
    std::vector<Line> lines = LineMaker(pieces, usual_line_end(source)).run();
    align_columns(lines, pieces, is_utf8(source));
    std::string text(source.starts_with(utf8_mark) ? utf8_mark : "");
    for (const Line& line : lines) {
        text.append(line.depth, '\t').append(line.code).append(line.comment).append(line.line_end);
        if (text.size() > limit) return std::nullopt;
    }
    return text;
}

}  // namespace extkit::format
